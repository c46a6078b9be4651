// Every directory comes first, and then the samples of all pages in one piece, as ImageJ expects.
#include "io/descriptor.hpp"
#include "io/stored_rows.hpp"
#include "tiff/stack.hpp"
#include "tiff/tags_write.hpp"

#include <fcntl.h>
#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <tuple>

namespace img {
namespace {

class TiffEncoder {
 public:
  TiffEncoder(const Description& picture, const Raster& raster, const TiffPlan& plan)
      : picture_(picture),
        raster_(raster),
        plan_(plan),
        run_channels_(plan.interleaved ? plan.samples_per_page : 1),
        row_bytes_(raster.sample_bytes() * picture.width * run_channels_) {
    // ImageJ shows the first page again and again if uncompressed pages have several strips.
    constexpr std::size_t strip_bytes = 1 << 18;
    const bool one_strip = !plan.compress && (plan.pages > 1 || plan.imagej);
    strip_rows_ = one_strip ? picture.height
                            : std::clamp<std::size_t>(strip_bytes / row_bytes_, 1, picture.height);
    pages_.count = plan.pages;
    pages_.strips_each = std::size_t{1} * (plan.samples_per_page / run_channels_) *
                         ((picture.height - 1) / strip_rows_ + 1);
    pages_.strip_offsets.resize(pages_.count * pages_.strips_each);
    pages_.strip_bytes.resize(pages_.strip_offsets.size());
    pages_.big_tiff = plan.big_tiff;
    if (!plan.compress) return;
    // On a camera's noise, higher levels take several times as long to save a few per cent.
    compressor_.reset(libdeflate_alloc_compressor(1));
    if (!compressor_) throw std::bad_alloc();
    packed_.resize(libdeflate_zlib_compress_bound(compressor_.get(), strip_rows_ * row_bytes_));
  }

  Features add_tags() {
    pages_.of_each.push_back(
        long_tag(TIFFTAG_ROWSPERSTRIP, {static_cast<std::uint32_t>(strip_rows_)}));
    Features kept = add_page_tags(picture_, plan_, pages_.of_each);
    if (plan_.ome) kept |= add_ome_description(picture_, plan_, pages_.of_first);
    if (plan_.imagej) kept |= add_imagej_description(picture_, plan_, pages_.of_first);
    const std::string& comment = picture_.metadata.comment;
    if (plan_.ome || plan_.imagej || is_structured_description(comment)) return kept;
    pages_.of_first.push_back(text_tag(TIFFTAG_IMAGEDESCRIPTION, comment));
    return kept | feature::comment;
  }

  void write(int descriptor, std::vector<std::string>& losses) {
    std::uint64_t offset = pages_.size_bytes();
    const std::uint64_t most_bytes =
        plan_.compress ? pages_.strip_bytes.size() * packed_.size() : picture_.size_bytes();
    if (!pages_.big_tiff && offset + most_bytes + alignment_bytes > UINT32_MAX) {
      go_past_4_gib(losses);
      offset = pages_.size_bytes();
    }
    offset += -offset % alignment_bytes;
    // Only for speed: ext4 then has less to do for each block. Where it fails, the writes tell.
    if (!plan_.compress) std::ignore = fallocate(descriptor, 0, 0, offset + most_bytes);
    if (lseek(descriptor, offset, SEEK_SET) < 0) fail_with_errno();
    write_strips(sink_to(descriptor), offset);
    const std::string start = pages_.serialise();
    if (lseek(descriptor, 0, SEEK_SET) < 0) fail_with_errno();
    sink_to(descriptor)(start.data(), start.size());
  }

 private:
  static constexpr std::uint64_t alignment_bytes = 16;  // so that the samples can be mapped

  // ImageJ cannot open a BigTIFF. Its own large files have a directory for the first page alone.
  void go_past_4_gib(std::vector<std::string>& losses) {
    if (plan_.imagej && !plan_.ome && !plan_.compress && plan_.pages > 1 &&
        row_bytes_ * picture_.height <= INT32_MAX) {
      pages_.count = 1;
      losses.emplace_back(
          "the file is larger than 4 GiB, so only readers that know ImageJ's files see every page; "
          "`big_tiff` writes one for the others");
    } else {
      pages_.big_tiff = true;
    }
  }

  void write_strips(const Sink& sink, std::uint64_t offset) {
    if (!plan_.compress) write_planes(sink, picture_, run_channels_, raster_);
    std::size_t strip = 0;
    for (int plane = 0; plane < picture_.channels; plane += run_channels_) {
      const Run first{0, 0, picture_.width, plane, run_channels_};
      for (StoredRows rows{first}; rows.first.y < picture_.height; rows.first.y += rows.count) {
        rows.count = std::min(strip_rows_, picture_.height - rows.first.y);
        pages_.strip_offsets[strip] = offset;
        pages_.strip_bytes[strip] =
            plan_.compress ? write_deflated(sink, rows) : rows.count * row_bytes_;
        offset += pages_.strip_bytes[strip++];
      }
    }
  }

  // With no predictor, which ImageJ 1.53 would ignore. Returns the size in bytes.
  std::size_t write_deflated(const Sink& sink, const StoredRows& rows) {
    plain_.clear();
    write_rows([&](const void* bytes,
                   std::size_t count) { plain_.append(static_cast<const char*>(bytes), count); },
               rows, raster_);
    const std::size_t size_bytes = libdeflate_zlib_compress(
        compressor_.get(), plain_.data(), plain_.size(), packed_.data(), packed_.size());
    sink(packed_.data(), size_bytes);
    return size_bytes;
  }

  const Description& picture_;
  const Raster& raster_;
  const TiffPlan& plan_;
  int run_channels_;
  std::size_t row_bytes_;
  int strip_rows_ = 0;
  TiffPages pages_;
  std::string plain_;
  std::vector<std::uint8_t> packed_;  // has room for any strip
  std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor_{
      nullptr, libdeflate_free_compressor};
};

}  // namespace

Features encode_tiff(const Description& picture, const Raster& raster, const TiffPlan& plan,
                     int descriptor, std::vector<std::string>& losses) {
  if (plan.samples_per_page > UINT16_MAX) {
    throw std::invalid_argument("a TIFF page holds up to 65535 channels, not " +
                                std::to_string(plan.samples_per_page));
  }
  TiffEncoder encoder(picture, raster, plan);
  const Features kept = encoder.add_tags();
  encoder.write(descriptor, losses);
  if (plan.imagej && picture.metadata.calibration && bytes_of(picture.sample_type) > 2) {
    losses.emplace_back(
        "ImageJ's calibration is kept, but ImageJ applies it only to samples of 8 and 16 bits; "
        "`calibrated` applies it in reading");
  }
  return kept;
}

}  // namespace img
