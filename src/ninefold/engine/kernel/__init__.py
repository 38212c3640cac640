"""The parts of the engine. The build joins them into `ninefold.engine.native`."""
