"""Studies that run with no key: `longgame study NAME`."""
