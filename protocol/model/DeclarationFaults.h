#pragma once

#include "protocol/model/Declarations.h"

namespace walkerscope {

// Each overload returns why the declaration is invalid, or an empty string if it is valid.
std::string faultOf(const KindDeclaration& kind);
std::string faultOf(const FieldDeclaration& field);
std::string faultOf(const EventDeclaration& event);
std::string faultOf(const CardDeclaration& card);

} // namespace walkerscope
