// Messages as bytes, for a socket or a file. Both ends come from one build.
#pragma once

#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <type_traits>

#include "messages.hpp"

namespace ocl_checker {
namespace detail {

template <typename T>
inline constexpr bool is_list = std::is_same_v<T, std::string>;
template <typename T>
inline constexpr bool is_list<std::vector<T>> = true;

inline auto fields_of(sys::Finding& it) {
  return std::tie(it.place, it.title, it.detail, it.check);
}
template <typename T>
auto fields_of(T& it) {
  return it.fields();
}

// Calls copy(address, bytes) for each piece of `value`, to read it or to fill it.
template <typename T, typename Copy>
void visit(T& value, const Copy& copy) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    copy(&value, sizeof value);
  } else if constexpr (is_list<T>) {
    std::size_t size = value.size();
    copy(&size, sizeof size);
    value.resize(size);
    if constexpr (sizeof(typename T::value_type) == 1) {
      copy(value.data(), size);
    } else {
      for (auto& item : value) visit(item, copy);
    }
  } else {
    std::apply([&](auto&... field) { (visit(field, copy), ...); }, fields_of(value));
  }
}

}  // namespace detail

template <typename Message>
std::string encode(Message& message) {
  std::string bytes;
  detail::visit(message, [&](const void* from, std::size_t count) {
    bytes.append(static_cast<const char*>(from), count);
  });
  return bytes;
}

// Throws std::length_error if there are too few bytes.
template <typename Message>
Message decode(std::string_view bytes) {
  Message message;
  detail::visit(message, [&](void* to, std::size_t count) {
    if (bytes.size() < count) throw std::length_error("a message is cut short");
    bytes.remove_prefix(bytes.copy(static_cast<char*>(to), count));
  });
  return message;
}

namespace detail {

template <typename Move>
bool move_all(char* bytes, std::size_t count, const Move& move) {
  while (count > 0) {
    const ssize_t moved = move(bytes, count);
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return false;
    bytes += moved;
    count -= moved;
  }
  return true;
}

}  // namespace detail

// If the other end has gone, the next receive() says so.
template <typename Message>
void send(int socket, Message& message) {
  std::string bytes = encode(message);
  bytes = encode(bytes);  // which puts the size first
  detail::move_all(bytes.data(), bytes.size(), [=](const char* from, std::size_t count) {
    return ::send(socket, from, count, MSG_NOSIGNAL);
  });
}

// Nothing if the other end has gone.
template <typename Message>
std::optional<Message> receive(int socket) {
  const auto read = [=](char* to, std::size_t count) { return recv(socket, to, count, 0); };
  std::size_t size = 0;
  if (!detail::move_all(reinterpret_cast<char*>(&size), sizeof size, read)) return std::nullopt;
  std::string bytes(size, '\0');
  if (!detail::move_all(bytes.data(), size, read)) return std::nullopt;
  return decode<Message>(bytes);
}

}  // namespace ocl_checker
