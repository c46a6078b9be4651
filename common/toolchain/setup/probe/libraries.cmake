# One probe for each `library` check of environment.yml. Every learner waits for them, so of a library
# that is only headers, a probe reads a small one.

library(catch2 FIND Catch2 LINK Catch2::Catch2 TEST [[
#if __has_include(<catch2/catch.hpp>) || __has_include(<catch2/catch_test_macros.hpp>)
  true
#endif
]])
library(cli11 FIND CLI11 LINK CLI11::CLI11 INCLUDE CLI/Version.hpp TEST "CLI11_VERSION_MAJOR > 0")
library(fftw FIND FFTW LINK FFTW::FFTW INCLUDE fftw3.h TEST "fftw_malloc(1) && fftwf_malloc(1)")
library(fmt FIND fmt LINK fmt::fmt INCLUDE fmt/format.h TEST [[fmt::format("{}", 1) == "1"]])
library(jpeg FIND JPEG LINK JPEG::JPEG INCLUDE cstdio jpeglib.h TEST "jpeg_std_error(new jpeg_error_mgr)")
library(json FIND nlohmann_json LINK nlohmann_json::nlohmann_json
  INCLUDE nlohmann/json_fwd.hpp TEST "sizeof(nlohmann::ordered_json*) > 0")
library(libdeflate FIND LibDeflate LINK LibDeflate::LibDeflate
  INCLUDE libdeflate.h TEST "libdeflate_alloc_compressor(1)")
library(libdw FIND LibDw LINK LibDw::LibDw INCLUDE elfutils/libdw.h TEST "dwarf_errno() == 0")
library(opencl FIND OpenCL LINK OpenCL::OpenCL INCLUDE CL/cl.h TEST "clFinish(nullptr) != CL_SUCCESS")
library(png FIND PNG LINK PNG::PNG INCLUDE png.h TEST "png_access_version_number() > 0")
library(pugixml FIND pugixml LINK pugixml::pugixml
  INCLUDE pugixml.hpp TEST [[pugi::xml_document().load_string("<a/>")]])
library(thrust FIND ThrustHeaders LINK ThrustHeaders::ThrustHeaders
  INCLUDE thrust/version.h TEST "THRUST_VERSION > 0")
library(tiff FIND TIFF 4.3 LINK TIFF::TIFF INCLUDE tiffio.h TEST "TIFFGetVersion()")

library(opencl-cpu FIND OpenCL LINK OpenCL::OpenCL INCLUDE CL/cl.h TEST [[[] {
  cl_platform_id platforms[32] = {};
  clGetPlatformIDs(32, platforms, nullptr);
  cl_uint count = 0;
  for (cl_platform_id platform : platforms) {
    if (platform && count == 0) clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 0, nullptr, &count);
  }
  return count > 0;
}()]])
