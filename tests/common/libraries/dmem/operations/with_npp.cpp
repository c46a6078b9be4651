// NPP at work in dmem's memory, and dmem in NPP's.
#include <npp.h>

#include <dmem/dmem.hpp>

int main() {
  NppStreamContext context{};  // the default stream of device 0
  const dmem::D_image<float> image(301, 200);
  const dmem::D_data<float> view = image.window(5, 5, 101, 50);
  const NppStatus status =
      nppiSet_32f_C1R_Ctx(7, view.ptr, static_cast<int>(view.pitch), {view.w, view.h}, context);

  int step_bytes = 0;
  Npp32f* theirs = nppiMalloc_32f_C1(view.w, view.h, &step_bytes);
  const auto wrapped = dmem::view_of(theirs, step_bytes, view.w, view.h);
  dmem::convert(view, wrapped, 2);
  const dmem::Statistics found = dmem::statistics(wrapped).front();
  nppiFree(theirs);
  return status == NPP_SUCCESS && found.min == 14 && found.max == 14 ? 0 : 1;
}
