#pragma once

#include "protocol/base/EntityId.h"
#include "protocol/model/Value.h"

#include <optional>

namespace walkerscope {

enum class KindShape : std::uint16_t { Marker, Sphere, Box, Cylinder, Arrow, Person, Walker, None };
inline constexpr std::array kindShapeNames{"marker", "sphere", "box", "cylinder", "arrow", "person", "walker", "none"};

struct KindDeclaration {
    std::string name;
    KindShape shape = KindShape::Marker;
    Vec3 size{};         ///< Zero for the shape's usual size.
    float trail = 0;     ///< Seconds of its path that are drawn behind it.
    std::string color{}; ///< Empty for that of its team, or of its kind.

    bool operator==(const KindDeclaration&) const = default;
};

enum class Replication : std::uint16_t { No, All, Owner };

struct BitGroup {
    std::string name;
    int count = 1;

    bool operator==(const BitGroup&) const = default;
};

struct FieldDeclaration {
    std::string name;   ///< Of a watch or field, or of a vector.
    std::string kind{}; ///< Empty for every kind.
    std::string unit{};
    std::optional<std::pair<double, double>> range{};
    Replication replicated = Replication::No;
    double tolerance = 0;             ///< By which a client's value may differ from the server's.
    std::vector<std::string> names{}; ///< Of the values from 0.
    std::vector<BitGroup> bits{};     ///< From bit 0.

    /// Whether the field of that name is the declared one, or a part of that vector.
    bool isAbout(std::string_view field) const;
    bool operator==(const FieldDeclaration&) const = default;
};

struct EventDeclaration {
    std::string name;
    std::string says; ///< {name} stands for one of its values.

    bool operator==(const EventDeclaration&) const = default;
};

struct CardDeclaration {
    std::string title;
    std::string kind{}; ///< Empty for every kind that has one of the rows.
    std::vector<std::string> rows{};

    bool isFor(std::string_view entityKind) const { return kind.empty() || kind == kindName(entityKind); }
    bool operator==(const CardDeclaration&) const = default;
};

/// What a game says of itself. Nothing needs declaring; it only makes the picture and the checks better.
struct Declarations {
    std::vector<KindDeclaration> kinds{};
    std::vector<FieldDeclaration> fields{};
    std::vector<EventDeclaration> events{};
    std::vector<CardDeclaration> cards{};
    std::vector<std::string> leftOut{}; ///< Why each malformed declaration was left out.

    // Null where there is none. `kind` is as kindName() gives it.
    const KindDeclaration* kind(std::string_view name) const;
    /// One for that very kind comes before one for every kind.
    const FieldDeclaration* field(std::string_view name, std::string_view kind) const;
    /// Those of a field's values, unless its declarations for several kinds differ in them.
    const std::vector<std::string>* namesOf(std::string_view field) const;
    const EventDeclaration* event(std::string_view name) const;

    /// Takes out those that cannot be used, and says why of each.
    std::vector<std::string> dropFaulty();
    /// Adds the newer declarations, each in place of any with the same name and kind.
    void replaceWith(const Declarations& newer);
    /// Removes the declarations that are equal to one of the others.
    void remove(const Declarations& others);
    bool operator==(const Declarations&) const = default;
};

// Each gives why the declaration cannot be used; empty if it can.
std::string faultOf(const KindDeclaration& kind);
std::string faultOf(const FieldDeclaration& field);
std::string faultOf(const EventDeclaration& event);
std::string faultOf(const CardDeclaration& card);

/// The name that a whole number stands for, if `names` has one; any other value as it is.
Value withName(const Value& value, const std::vector<std::string>& names);

} // namespace walkerscope
