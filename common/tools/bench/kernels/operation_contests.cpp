// The inputs, the reference and the contenders of each operation. peer_works.py makes like inputs.
#include <cmath>

#include "contest_parts.hpp"

namespace bench {
namespace {

dmem::Interpolation interpolation_called(const std::string& how) {
  if (how == "nearest") return dmem::Interpolation::nearest;
  if (how == "cubic") return dmem::Interpolation::cubic;
  return how == "area" ? dmem::Interpolation::area : dmem::Interpolation::linear;
}

// Blobs are about 20 pixels across and cover a third of the image. Noise, at the density where one
// component begins to span the image, is the hardest to label. In "far", about one pixel in a
// million is 0, and so is the first.
Image<std::uint8_t> mask_called(const std::string& name, Size size) {
  const auto noise = random_image<float>(size.w, size.h);
  if (name == "blobs") reference::gaussian(noise, noise, 10);
  Image<std::uint8_t> mask(size.w, size.h);
  reference::threshold(noise, mask, name == "blobs" ? 0.507 : name == "noise" ? 0.41 : 1e-6);
  CUDA_CHECK(cudaMemset(mask.ptr, 0, 1));
  return mask;
}

template <typename In>
Contest convert_contest(Size size) {
  using Out = std::conditional_t<std::is_integral_v<In>, float, std::uint8_t>;
  const auto from = random_image<In>(size.w, size.h);
  const Image<Out> to(size.w, size.h);
  const auto scale = static_cast<float>(Samples(to).range() / Samples(from).range());
  return image_contest(
      from, to, rounding<Out>, "convert", [=] { dmem::convert(from, to, scale); },
      [&](const Samples& right) { reference::scale(from, right, scale); });
}

}  // namespace

Contest pointwise_contest(const WorkKind& kind, Size size) {
  return with_type(kind, [&](auto sample) {
    using T = decltype(sample);
    if (kind.family == "convert") return convert_contest<T>(size);
    if (kind.family == "threshold") {
      const auto from = random_image<T>(size.w, size.h);
      const Image<std::uint8_t> to(size.w, size.h);
      const auto level = static_cast<float>(Samples(from).range() / 2);
      return image_contest(
          from, to, 0, "threshold", [=] { dmem::threshold(from, to, level); },
          [&](const Samples& right) { reference::threshold(from, right, level); });
    }
    const auto both = random_image<T>(size.w, size.h, 2);
    const Image<T> to(size.w, size.h);
    const bool divides = kind.family == "divide";
    const auto a = both.planes(0), b = both.planes(1);
    const auto run = [both, a, b, to, divides] {
      divides ? dmem::divide(a, b, to) : dmem::add(a, b, to);
    };
    return image_contest(
        both, to, rounding<T>, divides ? "divide" : "add", run,
        [&](const Samples& right) { reference::add_or_divide(a, b, right, divides); });
  });
}

Contest statistics_contest(const WorkKind& kind, Size size) {
  return with_type(kind, [&](auto sample) {
    const auto image = random_image<decltype(sample)>(size.w, size.h);
    const Image<dmem::Statistics> result(1, 1);
    const auto count_wrong = [result, right = reference::statistics(image)] {
      dmem::Statistics found{};
      CUDA_CHECK(cudaMemcpy(&found, result.ptr, sizeof found, cudaMemcpyDeviceToHost));
      const double numbers[] = {found.min, found.max, found.mean, found.deviation};
      unsigned long long wrong = 0;
      for (int i = 0; i < 4; ++i)
        wrong += std::abs(numbers[i] - right[i]) <= 1e-7 * right[1] ? 0 : 1;
      return wrong;
    };
    const Contest contest{
        {device_copy(image.bytes() / 2),
         {ours, "queue_statistics", [=] { dmem::queue_statistics(image, result.ptr); }}},
        [result](int byte) { result.set_bytes(byte); },
        count_wrong};
    return with(with(contest, npp::statistics(image)), cub_peer::statistics(image));
  });
}

Contest projection_contest(const WorkKind& kind, Size size) {
  return with_type(kind, [&](auto sample) {
    using T = decltype(sample);
    auto from = random_image<T>(size.w, size.h, projected_slices);
    from.slices = projected_slices;
    const Image<T> to(size.w, size.h);
    const bool takes_mean = kind.variant == "mean";
    const auto how = takes_mean ? dmem::Projection::mean : dmem::Projection::max;
    return image_contest(
        from, to, takes_mean ? rounding<T> : 0, "project", [=] { dmem::project(from, to, how); },
        [&](const Samples& right) { reference::project(from, right, takes_mean); });
  });
}

Contest filter_contest(const WorkKind& kind, Size size) {
  return with_type(kind, [&](auto sample) {
    using T = decltype(sample);
    const auto from = random_image<T>(size.w, size.h);
    const Image<T> to(size.w, size.h);
    const int n = kind.number();
    if (kind.family == "gaussian") {
      return with(image_contest(
                      from, to, rounding<T>, "gaussian_blur",
                      [=] { dmem::gaussian_blur(from, to, reference::gaussian_sigma(n), n); },
                      [&](const Samples& right) { reference::gaussian(from, right, n); }),
                  npp::gaussian(from, to, n));
    }
    if (kind.family == "median") {
      return with(image_contest(
                      from, to, 0, "median", [=] { dmem::median(from, to, n); },
                      [&](const Samples& right) { reference::median(from, right, n); }),
                  npp::median(from, to, n));
    }
    const bool dilates = kind.family == "dilate";
    const auto run = [=] { dilates ? dmem::dilate(from, to, n, n) : dmem::erode(from, to, n, n); };
    return with(image_contest(from, to, 0, kind.family.c_str(), run,
                              [&](const Samples& right) {
                                reference::erode_or_dilate(from, right, n, dilates);
                              }),
                dilates ? Contenders{} : npp::erode(from, to, n));
  });
}

// To three quarters of each side.
Contest resize_contest(const WorkKind& kind, Size size) {
  return with_type(kind, [&](auto sample) {
    using T = decltype(sample);
    const auto from = random_image<T>(size.w, size.h);
    const Image<T> to(size.w - size.w / 4, size.h - size.h / 4);
    const dmem::Interpolation how = interpolation_called(kind.variant);
    return with(image_contest(
                    from, to, rounding<T>, "resize", [=] { dmem::resize(from, to, how); },
                    [&](const Samples& right) { reference::resize(from, right, kind.variant); }),
                npp::resize(from, to, kind.variant));
  });
}

// A turn by 10 degrees about the centre.
Contest warp_contest(const WorkKind& kind, Size size) {
  dmem::Transform back = dmem::Transform::rotation(-10, size.w / 2.0, size.h / 2.0);
  if (kind.variant == "perspective") back.matrix[2][0] = 0.1 / size.w;
  reference::Matrix entries{};
  for (int i = 0; i < 9; ++i) {
    // In steps that every contender holds exactly, so that all agree on which pixel is nearest.
    double& entry = back.matrix[i / 3][i % 3];
    entries[i] = entry = i < 6 ? std::round(entry * 0x1p20) / 0x1p20 : entry;
  }
  const dmem::Transform forward = back.inverse();
  const dmem::Interpolation how = interpolation_called(kind.variant);
  return with_type(kind, [&](auto sample) {
    using T = decltype(sample);
    const auto from = random_image<T>(size.w, size.h);
    const Image<T> to(size.w, size.h);
    return with(
        image_contest(
            from, to, rounding<T>, "warp", [=] { dmem::warp(from, to, forward, how); },
            [&](const Samples& right) { reference::warp(from, right, entries, kind.variant); }),
        kind.variant == "linear" ? npp::warp(from, to, forward.matrix) : Contenders{});
  });
}

Contest label_contest(const WorkKind& kind, Size size) {
  const Image<std::uint8_t> mask = mask_called(kind.variant, size);
  const Image<std::int32_t> labels(size.w, size.h);
  return with(image_contest(
                  mask, labels, 0, "label", [=] { dmem::label(mask, labels); },
                  [&](const Image<std::int32_t>& right) { reference::label(mask, right); }),
              npp::label(mask));
}

Contest distance_contest(const WorkKind& kind, Size size) {
  const Image<std::uint8_t> mask = mask_called(kind.variant, size);
  const Image<float> distances(size.w, size.h);
  return with(image_contest(
                  mask, distances, 1e-3, "distance_transform",
                  [=] { dmem::distance_transform(mask, distances); },
                  [&](const Floats& right) { reference::distance(mask, right); }),
              npp::distance(mask, distances));
}

}  // namespace bench
