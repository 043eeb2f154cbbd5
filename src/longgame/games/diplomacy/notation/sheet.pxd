from longgame.games.diplomacy.engine.position cimport Position

cpdef read_orders(Position position, power, written)
