// From version 3.1 on, Thrust and CUB include a header of this name, which needs the driver API.
#error "this Thrust is too new for the CPU device; install version 3.0, as `conda install cccl=3.0`"
