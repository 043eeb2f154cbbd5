"""The rules of Diplomacy, as the Diplomacy Adjudicator Test Cases (DATC) 3.0 prefer them."""
