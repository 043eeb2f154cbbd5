-- A load wipes every state, so in the game that follows one this is "none".
return '"' .. (LongGameLoad or "none") .. '"'
