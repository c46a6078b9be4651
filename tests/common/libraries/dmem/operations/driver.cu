// Runs dmem's operations for the Python tests beside this file. It answers requests until its input
// ends:
//
//     OPERATION BYTES VIEWS NUMBERS  (SAMPLE_BYTES OFFSET PITCH PLANE_PITCH W H CH SLICES
//     FRAMES)... NUMBER... <newline> the BYTES of device memory in which the views lie
//
// An answer is "ok NUMBER..." or "refused MESSAGE", a newline, and the same memory. All work is in
// a stream that does not wait for the default one, so work that strays from it is a race.
#include <dmem/dmem.hpp>
#include <functional>
#include <iostream>
#include <map>

namespace {

using namespace dmem;
using Numbers = std::vector<double>;

struct View {
  int sample_bytes;
  D_data<char> bytes;

  template <typename T>
  D_data<T> as() const {
    auto view = view_of(reinterpret_cast<T*>(bytes.ptr), bytes.pitch, bytes.w, bytes.h, bytes.ch,
                        bytes.plane_pitch);
    view.slices = bytes.slices;
    view.frames = bytes.frames;
    return view;
  }
  operator AnyImage() const {
    if (sample_bytes == 1) return as<std::uint8_t>();
    if (sample_bytes == 2) return as<std::uint16_t>();
    return as<float>();
  }
};

// It divides by an integer, so it must not be called for lanes beyond the row's end.
struct Ratio {
  __device__ float operator()(std::uint16_t a, std::uint8_t b, float c) const {
    const int quotient = a / b;
    return quotient + c;
  }
};

struct Request {
  std::vector<View> v;
  Numbers n;
  cudaStream_t stream;

  template <typename T = int>
  T at(int i) const {
    return static_cast<T>(static_cast<int>(n.at(i)));
  }
  std::vector<float> floats(int first, int count) const {
    return {n.begin() + first, n.begin() + first + count};
  }
  // The last two numbers.
  Border border() const {
    const auto mode = at<Border::Mode>(static_cast<int>(n.size()) - 2);
    return mode == Border::fill ? Border::constant(n.back()) : Border(mode);
  }
};

bool run_filter(const std::string& name, const Request& r) {
  const auto& [v, n, stream] = r;
  using OfRectangle = void (*)(const AnyImage&, const AnyImage&, int, int, Border, StreamRef);
  const std::map<std::string, OfRectangle> of_rectangle = {{"erode", erode},
                                                           {"dilate", dilate},
                                                           {"opening", opening},
                                                           {"closing", closing},
                                                           {"box_blur", box_blur}};
  if (of_rectangle.count(name) != 0) {
    of_rectangle.at(name)(v[0], v[1], r.at(0), r.at(1), r.border(), stream);
  } else if (name == "gaussian_blur") {
    const auto blur = [&](auto from) {
      gaussian_blur(from, r.v[1], r.n[0], r.at(1), r.border(), r.stream);
    };
    if (v[0].sample_bytes == 1) blur(v[0].as<std::uint8_t>());
    if (v[0].sample_bytes == 2) blur(v[0].as<std::uint16_t>());
    if (v[0].sample_bytes == 4) blur(v[0].as<float>());
  } else if (name == "separable_filter") {
    separable_filter(v[0], v[1], r.floats(2, r.at(0)), r.floats(2 + r.at(0), r.at(1)), r.border(),
                     stream);
  } else if (name == "correlate") {
    correlate(v[0], v[1], r.floats(2, static_cast<int>(n.size()) - 4), r.at(0), r.at(1), r.border(),
              stream);
  } else if (name == "median") {
    median(v[0], v[1], r.at(0), r.border(), stream);
  } else if (name == "resize") {
    resize(v[0], v[1], r.at<Interpolation>(0), stream);
  } else if (name == "warp") {
    Transform transform;
    for (int i = 0; i < 9; ++i) transform.matrix[i / 3][i % 3] = n[1 + i];
    warp(v[0], v[1], transform, r.at<Interpolation>(0), r.border(), stream);
  } else if (name == "project") {
    project(v[0], v[1], r.at<Projection>(0), stream);
  } else if (name == "label") {
    label(v[0], v[1].as<std::int32_t>(), r.at<Connectivity>(0), stream);
  } else if (name == "distance_transform") {
    distance_transform(v[0], v[1].as<float>(), stream);
  } else {
    return false;
  }
  return true;
}

bool run_pointwise(const std::string& name, const Request& r) {
  const auto& [v, n, stream] = r;
  if (name == "convert" || name == "threshold") {
    (name == "convert" ? convert : threshold)(v[0], v[1], n[0], n[1], stream);
  } else if (name == "add" || name == "subtract") {
    (name == "add" ? dmem::add : dmem::subtract)(v[0], v[1], v[2], stream);
  } else if (name == "absolute_difference") {
    absolute_difference(v[0], v[1], v[2], stream);
  } else if (name == "multiply" || name == "divide") {
    (name == "multiply" ? multiply : divide)(v[0], v[1], v[2], n[0], stream);
  } else if (name == "add_weighted") {
    add_weighted(v[0], n[0], v[1], n[1], n[2], v[2], stream);
  } else if (name == "map_pixels") {
    map_pixels(stream, v[3].as<std::uint16_t>(), Ratio{}, v[0].as<std::uint16_t>(),
               v[1].as<std::uint8_t>(), v[2].as<float>());
  } else {
    return false;
  }
  return true;
}

Numbers run(const std::string& name, const Request& r) {
  if (run_filter(name, r) || run_pointwise(name, r)) return {};
  const auto& [v, n, stream] = r;
  Numbers found;
  const auto note = [&](auto... values) { (found.push_back(static_cast<double>(values)), ...); };
  if (name == "statistics") {
    for (const auto& s : statistics(v[0], stream)) note(s.count, s.min, s.max, s.mean, s.deviation);
  } else if (name == "histogram") {
    histogram(v[0], v[1].as<unsigned>().ptr, r.at(0), n[1], n[2], stream);
  } else if (name == "otsu_level") {
    note(otsu_level(v[0], stream));
  } else if (name == "measure_regions") {
    for (const Region& g : measure_regions(v[0].as<std::int32_t>(), v[1], stream)) {
      note(g.label, g.area, g.x, g.y, g.left, g.top, g.w, g.h, g.sum, g.mean, g.min, g.max);
    }
  } else if (name == "find_shifts") {
    for (const Shift& s : find_shifts(v[0], v[1], stream)) note(s.x, s.y, s.response);
  } else if (name == "rotation") {
    const Transform turn = Transform::rotation(n[0], n[1], n[2], n[3]);
    for (const auto& row : turn.matrix) note(row[0], row[1], row[2]);
  } else {
    throw std::runtime_error("there is no operation " + name);
  }
  return found;
}

void answer(const std::string& name, cudaStream_t stream) {
  int bytes = 0, views = 0, numbers = 0;
  std::cin >> bytes >> views >> numbers;
  const D_image<char> memory(bytes, 1);
  Request request{std::vector<View>(views), Numbers(numbers), stream};
  for (View& view : request.v) {
    auto& b = view.bytes;
    std::size_t offset = 0;
    std::cin >> view.sample_bytes >> offset >> b.pitch >> b.plane_pitch >> b.w >> b.h >> b.ch >>
        b.slices >> b.frames;
    b.ptr = memory.d_data.ptr + offset;
  }
  for (double& number : request.n) {
    std::string word;
    std::cin >> word;
    number = std::stod(word);
  }
  std::vector<char> host(bytes);
  std::cin.ignore().read(host.data(), bytes);
  CUDA_CHECK(
      cudaMemcpyAsync(memory.d_data.ptr, host.data(), bytes, cudaMemcpyHostToDevice, stream));
  try {
    const Numbers found = run(name, request);
    std::cout << "ok";
    for (const double number : found) std::cout << ' ' << number;
  } catch (const std::invalid_argument& error) {
    std::cout << "refused " << error.what();
  }
  CUDA_CHECK(
      cudaMemcpyAsync(host.data(), memory.d_data.ptr, bytes, cudaMemcpyDeviceToHost, stream));
  CUDA_CHECK(cudaStreamSynchronize(stream));
  (std::cout << '\n').write(host.data(), bytes).flush();
}

}  // namespace

int main() {
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  std::cout.precision(17);
  for (std::string name; std::cin >> name;) answer(name, stream);
  CUDA_CHECK(cudaStreamDestroy(stream));
}
