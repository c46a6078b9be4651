#include "io/selection.hpp"

#include "io/text.hpp"

#include <stdexcept>

namespace img {
namespace {

Interval one_or_all(const char* what, const std::optional<int>& chosen, int count) {
  if (!chosen) return {0, count};
  check_choice(what, *chosen, count);
  return {*chosen, 1};
}

template <typename T>
void keep_entry(std::vector<T>& entries, std::size_t index) {
  entries = index < entries.size() ? std::vector<T>{entries[index]} : std::vector<T>{};
}

void keep_channel(Description& picture, int channel) {
  Metadata& metadata = picture.metadata;
  keep_entry(metadata.channel_names, channel);
  keep_entry(metadata.colour_tables, channel);
  keep_entry(metadata.display_ranges, channel);
  std::vector<GdalItem> items;
  for (GdalItem& item : metadata.gdal_items) {
    if (item.channel >= 0 && (item.channel != channel || item.role == "colorinterp")) continue;
    if (item.channel >= 0) item.channel = 0;
    items.push_back(std::move(item));
  }
  metadata.gdal_items = std::move(items);
  metadata.icc_profile.clear();
  const bool is_alpha = picture.alpha != Alpha::none && channel > 0;
  if (picture.photometric != Photometric::min_is_white || is_alpha) {
    picture.photometric = Photometric::min_is_black;
  }
  picture.alpha = Alpha::none;
}

std::vector<std::string> labels_of(const Description& whole, const Selection& part) {
  std::vector<std::string> labels;
  if (whole.metadata.plane_labels.size() != static_cast<std::size_t>(whole.channels)) return labels;
  for (int t = part.frames.first; t < part.frames.end(); ++t) {
    for (int z = part.slices.first; z < part.slices.end(); ++z) {
      const auto first = whole.metadata.plane_labels.begin() +
                         std::ptrdiff_t{t * whole.depth + z} * whole.channels_per_slice();
      labels.insert(labels.end(), first + part.channels.first, first + part.channels.end());
    }
  }
  return labels;
}

// So that each pixel of the part stays where it was on the map, or on the microscope's stage.
void move_origin(Metadata& metadata, const Selection& part) {
  const int x = part.columns.first;
  const int y = part.rows.first;
  GeoTiff& geo = metadata.geotiff;
  for (std::size_t i = 0; i + 6 <= geo.tie_points.size(); i += 6) {
    geo.tie_points[i] -= x;
    geo.tie_points[i + 1] -= y;
  }
  for (std::size_t i = 0; i + 4 <= geo.transformation.size(); i += 4) {
    geo.transformation[i + 3] += geo.transformation[i] * x + geo.transformation[i + 1] * y;
  }
  if (geo.rpc.size() > 3) {
    geo.rpc[2] -= y;  // LINE_OFF
    geo.rpc[3] -= x;  // SAMP_OFF
  }
  for (auto& [key, value] : metadata.imagej_properties) {
    const int shift = key == "xorigin"   ? x
                      : key == "yorigin" ? y
                      : key == "zorigin" ? part.slices.first
                                         : 0;
    if (shift != 0) value = number_text(parse_number(value).value_or(0) - shift);
  }
}

}  // namespace

void check_choice(const char* what, int chosen, int count) {
  if (chosen >= 0 && chosen < count) return;
  throw std::runtime_error("there is no " + std::string(what) + " " + std::to_string(chosen) +
                           "; the file has " + std::to_string(count) + ", counted from 0");
}

int choose_picture(const ReadOptions& options, int count) {
  if (!options.page && !options.series && count > 1) {
    throw std::runtime_error("the file holds " + std::to_string(count) +
                             " separate pictures; `page=N` chooses one, counted from 0");
  }
  const int chosen = options.page ? *options.page : options.series.value_or(0);
  check_choice(options.page ? "page" : "series", chosen, count);
  return chosen;
}

Selection choose(const Description& whole, const ReadOptions& options) {
  if (options.volume && options.slice) {
    throw std::runtime_error("a slice cannot be chosen together with a volume");
  }
  if (options.volume && !options.frame && whole.time_points > 1) {
    throw std::runtime_error("the file holds a volume for each of " +
                             std::to_string(whole.time_points) + " frames; `frame=N` chooses one");
  }
  Selection part = Selection::all_of(whole);
  part.channels = one_or_all("channel", options.channel, part.channels.count);
  part.slices = one_or_all("slice", options.slice, whole.depth);
  part.frames = one_or_all("frame", options.frame, whole.time_points);
  if (!options.region) return part;

  const auto [x, y, width, height] = *options.region;
  if (x < 0 || y < 0 || width < 1 || height < 1 || x > whole.width - width ||
      y > whole.height - height) {
    using std::to_string;
    throw std::runtime_error("a region of " + to_string(width) + " x " + to_string(height) +
                             " pixels at (" + to_string(x) + ", " + to_string(y) +
                             ") does not lie inside the picture, which is " +
                             to_string(whole.width) + " x " + to_string(whole.height));
  }
  part.columns = {x, width};
  part.rows = {y, height};
  return part;
}

Description describe_part(const Description& whole, const Selection& part) {
  Description picture = whole;
  picture.width = part.columns.count;
  picture.height = part.rows.count;
  picture.channels = part.planes();
  picture.depth = part.slices.count;
  picture.time_points = part.frames.count;
  picture.slices = whole.depth;
  picture.frames = whole.time_points;
  if (picture.channels == 1 || picture.channels > part.channels.count) {
    picture.layout = Layout::planar;
  }
  if (part.channels.count < whole.channels_per_slice()) keep_channel(picture, part.channels.first);
  picture.metadata.plane_labels = labels_of(whole, part);
  move_origin(picture.metadata, part);
  return picture;
}

}  // namespace img
