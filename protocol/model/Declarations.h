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
    Vec3 size{};         ///< Zero for the shape's default size.
    float trail = 0;     ///< Length of the trail drawn behind the entity, in seconds.
    std::string color{}; ///< Empty to use the colour of the entity's team, or of its kind.

    bool operator==(const KindDeclaration&) const = default;
};

enum class Replication : std::uint16_t { No, All, Owner };

struct BitGroup {
    std::string name;
    int count = 1;

    bool operator==(const BitGroup&) const = default;
};

struct FieldDeclaration {
    std::string name;   ///< The name of a watch, field or vector.
    std::string kind{}; ///< Empty for every kind.
    std::string unit{};
    std::optional<std::pair<double, double>> range{};
    Replication replicated = Replication::No;
    double tolerance = 0;             ///< How far a client's value may differ from the server's.
    std::vector<std::string> names{}; ///< Names for the values 0, 1, 2 and so on.
    std::vector<BitGroup> bits{};     ///< Bit groups, starting at bit 0.

    /// Returns true if `field` is the declared field, or a component of the declared vector.
    bool isAbout(std::string_view field) const;
    bool operator==(const FieldDeclaration&) const = default;
};

struct EventDeclaration {
    std::string name;
    std::string says; ///< The text to show. {name} is replaced by the event's value of that name.

    bool operator==(const EventDeclaration&) const = default;
};

struct CardDeclaration {
    std::string title;
    std::string kind{}; ///< Empty for every kind that has one of the rows.
    std::vector<std::string> rows{};

    bool isFor(std::string_view entityKind) const { return kind.empty() || kind == kindName(entityKind); }
    bool operator==(const CardDeclaration&) const = default;
};

/// A game's description of its kinds, fields, events and cards. All are optional: they only improve display and checks.
struct Declarations {
    std::vector<KindDeclaration> kinds{};
    std::vector<FieldDeclaration> fields{};
    std::vector<EventDeclaration> events{};
    std::vector<CardDeclaration> cards{};
    std::vector<std::string> leftOut{}; ///< Why each malformed declaration was left out.

    // The lookups return null if nothing matches. `kind` is a name as returned by kindName().
    const KindDeclaration* kind(std::string_view name) const;
    /// Prefers a declaration for this exact kind over one for every kind.
    const FieldDeclaration* field(std::string_view name, std::string_view kind) const;
    /// Returns the names of a field's values, or null if declarations for different kinds disagree on them.
    const std::vector<std::string>* namesOf(std::string_view field) const;
    const EventDeclaration* event(std::string_view name) const;

    /// Removes invalid declarations, and returns a message for each.
    std::vector<std::string> dropFaulty();
    /// Adds the newer declarations. Each replaces any existing one with the same name and kind.
    void replaceWith(const Declarations& newer);
    /// Removes the declarations that are also in `others`.
    void remove(const Declarations& others);
    bool operator==(const Declarations&) const = default;
};

// Each overload returns why the declaration is invalid, or an empty string if it is valid.
std::string faultOf(const KindDeclaration& kind);
std::string faultOf(const FieldDeclaration& field);
std::string faultOf(const EventDeclaration& event);
std::string faultOf(const CardDeclaration& card);

/// Returns the name of a whole number if `names` has one. Returns any other value unchanged.
Value withName(const Value& value, const std::vector<std::string>& names);

} // namespace walkerscope
