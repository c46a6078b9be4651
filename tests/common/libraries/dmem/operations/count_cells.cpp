// count_cells STACK.ome.tif FLAT.tif CORRECTED.ome.tif CELLS.csv
//
// Channel 0 of the stack shows the nuclei. FLAT.tif is a picture of an evenly lit field.
#include <dmem/dmem.hpp>
#include <fstream>
#include <iostream>

using dmem::D_image;
using dmem::D_mem;
using Stack = D_mem<std::uint16_t>;

constexpr float camera_offset = 100;

// Takes away the camera's offset, its hot pixels, and the uneven light.
void correct_light(const Stack& raw, const D_mem<float>& flat, const Stack& corrected) {
  dmem::median(raw, corrected, 3);
  dmem::convert(corrected, corrected, 1, -camera_offset);
  dmem::convert(flat, flat, 1, -camera_offset);
  const double brightness = dmem::statistics(flat).front().mean;
  dmem::divide(corrected, flat, corrected, static_cast<float>(brightness));
}

// Moves every frame back to where the first one is.
void correct_drift(const dmem::D_data<std::uint16_t>& stack) {
  const D_image<std::uint16_t> nuclei(stack.w, stack.h, stack.frames);
  dmem::project(stack.channel(0), nuclei, dmem::Projection::max);
  const std::vector<dmem::Shift> shifts = dmem::find_shifts(nuclei.planes(0), nuclei);
  const auto moved = D_image<std::uint16_t>::like(stack.frame(0));
  for (int t = 1; t < stack.frames; ++t) {
    dmem::warp(stack.frame(t), moved, dmem::Transform::translation(-shifts[t].x, -shifts[t].y));
    dmem::convert(moved, stack.frame(t));
  }
}

// Gives each nucleus a number of its own.
D_image<std::int32_t> find_nuclei(const dmem::D_data<float>& picture) {
  const auto smooth = D_image<float>::like(picture);
  const auto mask = D_image<std::uint8_t>::like(picture);
  auto labels = D_image<std::int32_t>::like(picture);
  dmem::gaussian_blur(picture, smooth, 1.5f, 6);
  dmem::threshold(smooth, mask, dmem::otsu_level(smooth));
  dmem::opening(mask, mask, 3, 3);
  dmem::label(mask, labels);
  return labels;
}

// A row for each nucleus and channel in each frame.
void write_cells(const dmem::D_data<std::uint16_t>& stack, std::ostream& table) {
  const D_image<float> mean(stack.w, stack.h, stack.channels());
  table << "frame,channel,cell,x,y,area,mean\n";
  for (int t = 0; t < stack.frames; ++t) {
    dmem::project(stack.frame(t), mean, dmem::Projection::mean);
    const D_image<std::int32_t> labels = find_nuclei(mean.channel(0));
    for (int c = 0; c < stack.channels(); ++c) {
      for (const dmem::Region& cell : dmem::measure_regions(labels, mean.channel(c))) {
        table << t << ',' << c << ',' << cell.label << ',' << cell.x << ',' << cell.y << ','
              << cell.area << ',' << cell.mean << '\n';
      }
    }
  }
}

int main(int argc, char** argv) try {
  if (argc != 5) throw std::invalid_argument("usage: count_cells STACK FLAT CORRECTED CELLS");
  Stack raw, corrected;
  D_mem<float> flat;
  raw.imread(argv[1]);
  flat.imread_converted(argv[2]);
  corrected.open_like(raw);  // with its slices, frames, channel names and pixel size

  correct_light(raw, flat, corrected);
  correct_drift(corrected.view());
  corrected.imwrite(argv[3]);

  std::ofstream table(argv[4]);
  write_cells(corrected.view(), table);
  if (!table.flush()) throw std::runtime_error(std::string("cannot write ") + argv[4]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
