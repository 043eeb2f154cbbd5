-- In a popup's own state: only its own code lets go of the lock that it holds on the engine.
if ContextPtr:IsHidden() then
  return "false"
end
local close = Close or OnClose or OnHideScreen or OnClosePopup or OnHide
if close then
  close()
else
  UIManager:DequeuePopup(ContextPtr)
end
return "true"
