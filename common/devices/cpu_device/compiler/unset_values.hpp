// The marks by which the interpreter follows values that were never set.
#pragma once

#include "ir.hpp"

namespace cpu_device::compiler {

// Stores an unset number of that `type`. Does nothing for any other type.
void store_unset(const std::string& type, const std::string& pointer, const char* kind,
                 const std::string& what, Words& body);

// "the variable x". clang adds a number to a name that is among the `earlier` ones of a function.
std::string name_in_source(const std::string& name, const std::set<std::string>& earlier);

// Starts each local variable with the instruction `unset`. The back end removes it wherever the
// variable is always set before it is read.
void mark_unset_variables(const Module& module, Function& function);

// Puts the instruction `aggregate` before each copy of a whole struct, which may rightly include
// members that were never set, and `bitfield` before each assignment that reads its old word first.
void mark_expressions(Function& function);

}  // namespace cpu_device::compiler
