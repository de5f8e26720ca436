// Where a mod puts each of its classes.
#pragma once

#include "sim/enforce/flow/CallGraph.h"
#include "sim/resources/Entities.h"
#include "sim/resources/Placements.h"
#include "sim/scripted/scenario/Scripts.h"

#include <deque>
#include <map>

namespace walkerscope::sim::survey {

/// One entity with code of the user's, as a prefab or a layer has it, or as its classes suggest.
struct Place {
    enum Host { GameMode, Player, Character, System, Entity };

    Host host = Entity;
    std::string name{};                 ///< The entity's name in a scenario, where "ada" stands for any player.
    std::vector<std::string> classes{}; ///< Those with code of the user's.
    std::string entityClass{};          ///< Empty unless one of `classes` is the entity's own.
    const resources::Resource* resource = nullptr;
    std::string having{}; ///< The class by which a scenario picks it from the resource.
    const Place* parent = nullptr;
    std::vector<const Place*> children{};
    std::string guess{};             ///< What is assumed of it; empty if the mod or the game settles where it is.
    bool mayLackReplication = false; ///< It shows no RplComponent, and nothing of the game's that comes with one.
    std::optional<bool> isReplicated = true; ///< Nullopt if that depends on an ancestor that is missing.
    bool mayBeOwned = true;                  ///< The game or the mod may give it to a client.

    bool has(std::string_view className) const { return std::ranges::count(classes, className) > 0; }
    bool isSingle() const { return host == GameMode || host == Player || host == Character; }
};

class Places {
public:
    Places(const Scripts& scripts, const enforce::CallGraph& graph, enforce::Types& types);

    /// The place of exactly that class; null if no entity can have it.
    const Place* of(std::string_view className) const;
    /// The class itself if an entity can have it, or else the subclasses that the mod places instead.
    std::vector<std::string> classesFor(const enforce::Class& top) const;
    /// Likewise for the method's class. Subclasses that inherit the method come before those that override it.
    std::vector<std::string> classesRunning(enforce::Method method) const;
    /// The game mode, player or character that has the most of those classes, and then the most of any; null if the
    /// mod has none.
    const Place* bestFor(Place::Host host, std::span<const std::string> classes) const;
    /// Whether some controller or character of the mod's has the class or a subclass, wherever else it may be.
    bool isOnPlayers(std::string_view className) const;
    const std::deque<Place>& all() const { return m_places; }

private:
    void addFromResources(const resources::ResourceSet& resources, enforce::Types& types);
    void addTree(const resources::ResourceSet& resources, const resources::Resource& resource,
                 resources::FoundEntity found, Place* parent, enforce::Types& types);
    void addUnplaced(const enforce::Class& top, const enforce::CallGraph& graph);
    Place& add(Place place);
    bool isPlacedOrSubclassed(const enforce::Class& top) const;

    const enforce::Program& m_program;
    std::deque<Place> m_places;
    std::map<std::string, const Place*, std::less<>> m_byClass;
    std::set<std::string> m_names{"ada", "bo", "cy", "dee", "server"};
    std::set<std::vector<std::string>> m_seen; ///< The lists of classes that have a place.
};

bool isUserAction(const enforce::Class& layer);

} // namespace walkerscope::sim::survey
