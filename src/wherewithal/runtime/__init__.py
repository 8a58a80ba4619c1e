"""Running a model: its files, its inputs and its ONNX graphs."""
