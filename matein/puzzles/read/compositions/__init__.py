"""The files in which composers keep their problems: Popeye's input, Olive's YAML and lists of pieces."""
