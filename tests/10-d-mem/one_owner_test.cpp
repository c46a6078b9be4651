#include "sides.hpp"

using namespace sides;

namespace {

// Behind a function, because these tests look at what a move leaves behind.
template <typename Owner>
Owner&& moved(Owner& owner) {
  return static_cast<Owner&&>(owner);
}

// An open image, and a record of what it owned at first.
struct Original {
  Original(Size size, int channels, cudaTextureFilterMode wanted)
      : picture(test_image<float>(size, channels)), filter(wanted) {
    forbid_ready_made(exercise::ready_made_moves);
    fill(image, picture, picture, filter);
    host = image.h_data.ptr;
    device = image.d_data.ptr;
  }

  void require_now_in(const D_mem<float>& owner, const std::string& when) const {
    require(owner.h_data.ptr == host && owner.d_data.ptr == device,
            when + ", the target does not have the memory that the source had.");
    require_holds(owner, picture, when);
    require_texture(owner, filter, when);
  }

  img::Image<float> picture;
  cudaTextureFilterMode filter;
  D_mem<float> image;
  const float* host = nullptr;
  const float* device = nullptr;
};

template <typename Side>
void require_let_go(const Side& source, const std::string& when) {
  require(!source.is_open(), when +
                                 ", the source is still open. It must be left with nothing: "
                                 "whatever it keeps, its destructor will free.");
}

}  // namespace

TEST_CASE("moving an H_data") {
  trial("into a new one, and over an open one", [] {
    H_data<float> source;
    source.open(61, 37, 3);
    const float* memory = source.ptr;
    H_data<float> second(moved(source));
    require_let_go(source, "After H_data's move constructor");
    require_equal(shape_of(second), "61x37x3", "After H_data's move constructor, the shape",
                  "Is every member handed over?");
    require_empty(source, "source", "After H_data's move constructor");

    H_data<float> third;
    third.open(5, 9, 2);
    const float* old = third.ptr;
    third = moved(second);
    require_let_go(second, "After H_data's move assignment");
    require_empty(second, "source", "After H_data's move assignment");
    require(third.ptr == memory && shape_of(third) == "61x37x3",
            "After H_data's move assignment, the target is not the image that the source was.");
    require(kind_of(old) != cudaMemoryTypeHost, "The target's old memory was not freed.");
  });
}

TEST_CASE("moving into a new D_mem") {
  trial("", [] {
    Original source(typical_size, 3, cudaFilterModeLinear);
    const D_mem<float> target(moved(source.image));
    require_let_go(source.image, "After D_mem's move constructor");
    require_closed(source.image, "In the source of D_mem's move constructor");
    source.require_now_in(target, "After D_mem's move constructor");
  });
  trial("a vector that grows", [] {
    const auto picture = test_image<float>(drawn_size(), drawn_int("channels", 2, 7));
    std::vector<D_mem<float>> images;
    while (images.size() < 5) fill(images.emplace_back(), picture, picture);
    for (const auto& image : images) require_holds(image, picture, "After the vector grew");
  });
}

TEST_CASE("assigning and swapping a D_mem") {
  trial("assigning over an open image", [] {
    Original source(typical_size, 3, cudaFilterModeLinear);
    Original target({5, 9}, 2, cudaFilterModePoint);
    target.image = moved(source.image);
    require_let_go(source.image, "After D_mem's move assignment");
    require_closed(source.image, "In the source of D_mem's move assignment");
    source.require_now_in(target.image, "After D_mem's move assignment");
    require(kind_of(target.device) != cudaMemoryTypeDevice &&
                kind_of(target.host) != cudaMemoryTypeHost,
            "After D_mem's move assignment, the target's old memory has not been freed.");
  });
  trial("swapping", [] {
    Original first(typical_size, 3, cudaFilterModeLinear);
    Original second(drawn_size(), drawn_int("channels", 4, 7), cudaFilterModePoint);
    first.image.swap(second.image);
    first.require_now_in(second.image, "After swap");
    second.require_now_in(first.image, "After swap");
  });
}

TEST_CASE("moving an image onto itself") {
  trial("an H_data", [] {
    H_data<float> image;
    image.open(61, 37, 3);
    const float* memory = image.ptr;
    image = moved(image);
    require(image.ptr == memory && shape_of(image) == "61x37x3" &&
                kind_of(memory) == cudaMemoryTypeHost,
            "The image is gone. When `other` is *this, closing the target closes the source.");
  });
  trial("a D_mem", [] {
    Original self(typical_size, 3, cudaFilterModeLinear);
    self.image = moved(self.image);
    self.require_now_in(self.image, "After moving an image onto itself");
  });
}
