dependencies:
  - cmake >=3.22  # cmake               | all        | program cmake 3.22
  - tool          # toy-tool            | all        | program toy-tool 2.10
  - base          # toy-base toy-legacy | all        | package ToyBase
  - fibers        # toy-fibers          | cuda-cpu   | package ToyFibers CONFIG
  - driver        # toy-driver          | opencl-cpu | package ToyDriver
  - extra         # only conda needs this
