// Both ends of the clGet...Info convention: asking the driver, and answering the program.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "registry.hpp"

namespace ocl_recorder {

// The last three arguments of a query.
struct Reply {
  std::size_t capacity_bytes;
  void* value;
  std::size_t* size_out;

  void require_room(std::size_t size_bytes) const;
  void give_bytes(const void* data, std::size_t size_bytes) const;
  void give_text(const std::string& text) const { give_bytes(text.c_str(), text.size() + 1); }

  template <class T>
  void give(const T& data) const {
    give_bytes(&data, sizeof(T));  // NOLINT(bugprone-sizeof-expression): handles are values too
  }

  // Lets the driver answer. `subject` is the query's leading arguments.
  template <class Query, class... Subject>
  void forward(Query query, Subject... subject) const {
    const cl_int status = query(subject..., capacity_bytes, value, size_out);
    std::size_t needed = 0;
    if (status == CL_INVALID_VALUE && query(subject..., 0, nullptr, &needed) == CL_SUCCESS) {
      require_room(needed);
    }
    require_success(status);
  }
};

bool asks_for_reference_count(cl_uint name);

// An object lives on inside those made from it, so a handle that a query gives out may be used
// even though the program has released it.
void note_returned_handle(cl_uint name, const Reply& reply);

// The part of a query that is the same for every kind of object.
template <class Query, class Handle>
void answer_query(const Object& object, Query query, Handle handle, cl_uint name,
                  const Reply& reply) {
  if (asks_for_reference_count(name)) return reply.give<cl_uint>(object.references);
  reply.forward(query, handle, name);
  note_returned_handle(name, reply);
}

// The whole of a query about a T that the recorder has nothing to add to.
template <class T>
cl_int forward_query(const char* function, void* handle, cl_uint name, const Reply& reply) {
  using Query = cl_int (*)(void*, cl_uint, std::size_t, void*, std::size_t*);
  return enter(function, [&](Entry& call) {
    const T& object = use<T>(call, handle);
    answer_query(object, reinterpret_cast<Query>(driver_function(function)), handle, name, reply);
  });
}

// The driver's answer, or zero or nothing if it has none.
template <class T, class Query, class... Subject>
T get_info(Query query, Subject... subject) {
  T value{};
  query(subject..., sizeof(T), &value, nullptr);  // NOLINT(bugprone-sizeof-expression)
  return value;
}

template <class T, class Query, class... Subject>
std::vector<T> get_info_list(Query query, Subject... subject) {
  constexpr std::size_t item_bytes = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
  std::size_t size_bytes = 0;
  if (query(subject..., 0, nullptr, &size_bytes) != CL_SUCCESS) return {};
  std::vector<T> items(size_bytes / item_bytes);
  if (query(subject..., size_bytes, items.data(), nullptr) != CL_SUCCESS) return {};
  return items;
}

template <class Query, class... Subject>
std::string get_info_text(Query query, Subject... subject) {
  std::vector<char> text = get_info_list<char>(query, subject...);
  text.push_back('\0');
  return text.data();
}

}  // namespace ocl_recorder
