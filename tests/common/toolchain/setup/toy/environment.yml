dependencies:
  - cmake >=3.22  # cmake               | all        | program cmake 3.22
  - tool          # toy-tool            | all        | program toy-tool 2.10
  - base          # toy-base toy-legacy | all        | library base
  - fibers        # toy-fibers          | cuda-cpu   | library fibers
  - driver        # toy-driver          | opencl-cpu | library driver
  - python        # toy-python          | python     | program python3 3.10
  - module        # toy-module          | classroom  | program python3 3.10 module
  - extra         # only conda needs this
