"""Pieces that setup.py pastes into the compiled modules which import them."""
