from longgame.games.civ.engine.world cimport World

cpdef stat(World world, unit, name)
cpdef full_moves(World world, unit)
cpdef is_embarked(World world, unit)
cpdef first_free(World world, owner, kind, places)
cpdef shortage(World world, empire, kind)
cpdef successor(World world, empire, kind)
