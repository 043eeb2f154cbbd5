from longgame.games.brink.moves cimport answer_launch, take_turn, to_decide, trim_log
from longgame.games.brink.view cimport view_of
