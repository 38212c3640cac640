"""The compiled techniques, one file a family. Only `logic.native` imports them."""
