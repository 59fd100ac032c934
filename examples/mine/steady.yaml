description: Fills the cart.
extends: timid.yaml
haul.load: 15
