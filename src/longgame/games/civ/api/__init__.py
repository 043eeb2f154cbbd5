"""What one civilization can know and do, as typed values. Tools and bots use this and never a back end's insides."""
