"""Force selection and hidden placement on game-neutral inputs. OR-Tools loads when first needed."""
