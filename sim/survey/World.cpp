#include "sim/survey/World.h"

#include "protocol/base/Text.h"

namespace walkerscope::sim::survey {

World::World(const Places& places, std::span<const std::string> classes, bool withManagers)
{
    for (const auto& [host, name] :
         {std::pair(Place::GameMode, "game.mode"), {Place::Player, "ada"}, {Place::Character, "ada.character"}}) {
        Entity entity{places.bestFor(host, classes), host, name};
        bool isNeeded = withManagers && entity.place;
        for (const std::string& wanted : classes) {
            const Place* own = places.of(wanted);
            isNeeded = isNeeded || (own && own->host == host);
            if (own && own->host == host && !entity.has(wanted) && own->entityClass != wanted)
                entity.added.push_back(wanted);
        }
        if (isNeeded && (entity.place || !entity.added.empty()))
            m_entities.push_back(std::move(entity));
    }
    for (const std::string& wanted : classes) {
        const Place* place = places.of(wanted);
        // A value may name the class's own entity, even if another entity has the class too.
        if (!place || place->isSingle() || (!place->resource && entityWith(wanted)))
            continue;
        add(*place);
        constexpr std::size_t mostChildren = 4;
        for (const Place* child : std::span(place->children).first(std::min(place->children.size(), mostChildren)))
            add(*child);
    }
}

void World::add(const Place& place)
{
    if (std::ranges::count(m_entities, &place, &Entity::place) > 0)
        return;
    if (place.parent)
        add(*place.parent);
    m_entities.push_back({&place, place.host, place.name});
}

const World::Entity* World::entityWith(std::string_view className) const
{
    const auto found = std::ranges::find_if(m_entities, [&](const Entity& entity) { return entity.has(className); });
    return found == m_entities.end() ? nullptr : &*found;
}

std::pair<const char*, toml::table> World::tableOf(const Entity& entity)
{
    const Place* place = entity.place;
    const bool isPlayers = entity.host == Place::Player || entity.host == Place::Character;
    toml::table table;
    toml::array components;
    if (!isPlayers)
        table.insert("name", entity.name);
    if (place && place->resource) {
        const resources::Resource& resource = *place->resource;
        const bool isLayer = resource.file->kind == resources::ResourceKind::Layer;
        const std::string path = validUtf8(resource.relativePath());
        table.insert(isLayer ? "layer" : "prefab", resource.guid.empty() ? path : '{' + resource.guid + '}' + path);
        if (isLayer || !resource.root()->children.empty())
            table.insert("having", place->having);
    } else if (place) {
        for (const std::string& name : place->classes) {
            if (name == place->entityClass && !isPlayers)
                table.insert("class", name);
            else if (name != "SCR_PlayerController" && name != "SCR_ChimeraCharacter")
                components.push_back(name);
        }
    }
    for (const std::string& name : entity.added)
        components.push_back(name);
    if (!components.empty())
        table.insert("components", std::move(components));
    if (entity.host == Place::GameMode && !table.contains("class") && !(place && place->resource))
        table.insert("class", "SCR_BaseGameMode");
    if ((entity.host == Place::GameMode || entity.host == Place::System) && !table.contains("layer"))
        table.insert("placed", "loadtime");
    if (place && place->parent)
        table.insert("parent", place->parent->name);
    if (isPlayers)
        return {entity.host == Place::Player ? "player" : "character", table};
    return {"entity", table};
}

toml::table World::actionOf(const Start& start, std::span<const std::size_t> choices, double time) const
{
    const bool isUse = start.how == Start::Use;
    toml::table action{{"at", time},
                       {"do", isUse ? "use" : "call"},
                       {isUse ? "class" : "method", isUse ? start.className : start.name()}};
    if (start.how != Start::CallOnServer)
        action.insert("on", "ada");
    // A client calls the instance that it owns, if the class is on several entities.
    const auto own = std::ranges::find_if(m_entities, [&start](const Entity& each) {
        return start.how == Start::CallOnClient && (each.host == Place::Player || each.host == Place::Character) &&
               each.has(start.className);
    });
    if (const Entity* entity = own == m_entities.end() ? entityWith(start.className) : &*own;
        entity && !start.isStatic())
        action.insert("entity", entity->name);
    toml::array arguments;
    for (std::size_t i = 0; i < choices.size(); ++i)
        arguments.push_back(start.arguments[i][choices[i]]);
    if (!arguments.empty())
        action.insert("args", std::move(arguments));
    return action;
}

} // namespace walkerscope::sim::survey
