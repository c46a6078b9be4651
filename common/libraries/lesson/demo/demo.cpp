#include <demo/demo.hpp>

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <img/files.hpp>
#include <stdexcept>

namespace demo {
namespace {

namespace fs = std::filesystem;

fs::path out_folder;
const char* figures_folder = nullptr;
int figures_matched = 0;

// Devices and compilers round differently, which moves a few samples by a little.
bool look_alike(const img::Image8& a, const img::Image8& b) {
  if (a.width != b.width || a.height != b.height) return false;
  std::size_t far_off = 0;
  for (std::size_t i = 0; i < a.samples.size(); ++i) {
    far_off += std::abs(a.samples[i] - b.samples[i]) > 2;
  }
  return far_off <= a.samples.size() / 1000;
}

img::Image8 load_picture(int argc, char** argv, img::Scene scene) {
  if (argc != 2 && argc != 3) {
    throw std::invalid_argument(fmt::format("usage: {} OUT_FOLDER [IMAGE]", argv[0]));
  }
  return argc == 3 ? img::read_rgb(argv[2]) : img::sample_picture(scene);
}

}  // namespace

void save(const std::string& name, const img::Image8& picture) {
  const fs::path path = out_folder / (name + ".png");
  img::write_png(path, picture);
  fmt::print("wrote {} ({}x{})\n", path.string(), picture.width, picture.height);
  if (figures_folder == nullptr) return;
  const fs::path figure = figures_folder / path.filename();
  if (!fs::exists(figure)) return;
  if (!look_alike(img::read_rgb(path), img::read_rgb(figure))) {
    throw std::runtime_error(fmt::format("{} differs from {}", path.string(), figure.string()));
  }
  ++figures_matched;
}

int run(int argc, char** argv, img::Scene scene, void (*work)(const img::Image8& picture)) {
  int status_on_error = 2;
  try {
    const img::Image8 picture = load_picture(argc, argv, scene);
    status_on_error = 1;
    out_folder = argv[1];
    figures_folder = std::getenv("WORKBOOK_FIGURES");
    figures_matched = 0;
    work(picture);
    if (figures_folder != nullptr && figures_matched == 0) {
      throw std::runtime_error(fmt::format("none of its pictures is in {}", figures_folder));
    }
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return status_on_error;
  }
}

}  // namespace demo
