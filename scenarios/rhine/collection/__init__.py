"""The German models and terrain pieces that a player owns, and battles that keep to them."""
