# Everything that the workbook needs, for conda and for apt. `./workbook` reads the comments too:
#
#   - CONDA PACKAGE  # APT PACKAGE | NEEDED FOR | CHECK
#
# APT PACKAGE  several names are alternatives: the first that apt knows is taken
# NEEDED FOR   all; cuda-cpu, the CPU device; thrust, Thrust and CUB on it; opencl-cpu, OpenCL without
#              a GPU; or python, classroom and sandbox, which are fetched when an instructor or an
#              author first needs them
# CHECK        program NAME [LEAST VERSION [PYTHON MODULE]]; compiler, with its least versions;
#              finder SCRIPT, for one in common/toolchain that prints a program's path; or
#              library NAME, for a probe in common/toolchain/setup/probe/libraries.cmake
name: gpu-image-workbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx >=12,<14       # g++                  | all        | compiler g++ 11 clang 14
  - binutils           # binutils             | all        | program objcopy
  - cmake >=3.22       # cmake                | all        | program cmake 3.22
  - ninja              # ninja-build          | all        | program ninja
  - catch2             # libcatch2-dev catch2 | all        | library catch2
  - cli11              # libcli11-dev         | all        | library cli11
  - elfutils           # libdw-dev            | all        | library libdw
  - fmt                # libfmt-dev           | all        | library fmt
  - nlohmann_json      # nlohmann-json3-dev   | all        | library json
  - libpng             # libpng-dev           | all        | library png
  - libtiff >=4.3      # libtiff-dev          | all        | library tiff
  - libjpeg-turbo      # libjpeg-dev          | all        | library jpeg
  - pugixml            # libpugixml-dev       | all        | library pugixml
  - libdeflate         # libdeflate-dev       | all        | library libdeflate
  - ocl-icd            # ocl-icd-opencl-dev   | all        | library opencl
  - clang >=15         # clang-15 clang-19 clang | cuda-cpu | finder find-clang
  - fftw               # libfftw3-dev         | cuda-cpu   | library fftw
  - cccl 3.0.*         # libthrust-dev        | thrust     | library thrust
  - pocl-cpu           # pocl-opencl-icd      | opencl-cpu | library opencl-cpu
  - python >=3.10      # python3              | python     | program python3 3.10
  - jinja2             # python3-jinja2       | classroom  | program python3 3.10 jinja2
  - bubblewrap         # bubblewrap           | sandbox    | program bwrap
  - opencl-headers     # Debian's ocl-icd-opencl-dev brings these along
  - zlib               # CMake finds libpng only with it; Debian's libpng-dev brings it along
  - ocl-icd-system     # lets conda's OpenCL loader see the machine's own drivers
