# Everything that the workbook needs, for conda and for apt. `./workbook` reads the comments too:
#
#   - CONDA PACKAGE  # APT PACKAGE | NEEDED FOR | CHECK
#
# APT PACKAGE  several names are alternatives: the first that apt knows is taken
# NEEDED FOR   all; cuda-cpu, the CPU device; opencl-cpu, OpenCL without a GPU; or classroom and
#              sandbox, which are fetched when an instructor first needs them
# CHECK        program NAME [LEAST VERSION]; package FIND_PACKAGE ARGUMENTS; opencl DEVICE TYPE;
#              or module PYTHON MODULE
name: gpu-image-workbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx >=12,<14       # g++                  | all        | program c++ 11
  - binutils           # binutils             | all        | program objcopy
  - cmake >=3.22       # cmake                | all        | program cmake 3.22
  - ninja              # ninja-build          | all        | program ninja
  - catch2             # libcatch2-dev catch2 | all        | package Catch2
  - cli11              # libcli11-dev         | all        | package CLI11
  - elfutils           # libdw-dev            | all        | package LibDw
  - fmt                # libfmt-dev           | all        | package fmt
  - nlohmann_json      # nlohmann-json3-dev   | all        | package nlohmann_json
  - libpng             # libpng-dev           | all        | package PNG
  - libtiff >=4.3      # libtiff-dev          | all        | package TIFF 4.3
  - libjpeg-turbo      # libjpeg-dev          | all        | package JPEG
  - pugixml            # libpugixml-dev       | all        | package pugixml
  - zlib               # zlib1g-dev           | all        | package ZLIB
  - ocl-icd            # ocl-icd-opencl-dev   | all        | package OpenCL
  - libboost-devel     # libboost-context-dev | cuda-cpu   | package Boost CONFIG COMPONENTS context
  - fftw               # libfftw3-dev         | cuda-cpu   | package FFTW
  - pocl-cpu           # pocl-opencl-icd      | opencl-cpu | opencl cpu
  - python >=3.10      # python3              | classroom  | program python3 3.10
  - jinja2             # python3-jinja2       | classroom  | module jinja2
  - bubblewrap         # bubblewrap           | sandbox    | program bwrap
  - opencl-headers     # Debian's ocl-icd-opencl-dev brings these along
  - ocl-icd-system     # lets conda's OpenCL loader see the machine's own drivers
