-- In LoadScreen: press Continue Game, once it shows. The answer is whether the screen is gone.
if ContextPtr:IsHidden() then
  return "true"
end
if not Controls.ActivateButton:IsHidden() then
  OnActivateButtonClicked()
end
return "false"
