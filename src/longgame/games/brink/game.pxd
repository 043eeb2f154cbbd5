from longgame.games.brink.moves cimport decide, has_ended, to_decide, trim_log, unread
from longgame.games.brink.view cimport view_of
