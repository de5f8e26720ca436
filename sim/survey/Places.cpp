#include "sim/survey/Places.h"

#include "protocol/base/Text.h"
#include "sim/enforce/names/Attributes.h"
#include "sim/scripted/world/FromResources.h"

#include <fmt/format.h>

namespace walkerscope::sim::survey {
namespace {

using enforce::Class;

bool isOfUser(const Class& top)
{
    return top.inherits([](const Class& layer) { return layer.origin > enforce::Origin::Game; });
}

bool isReadable(const Class& top)
{
    return !top.inherits(
        [](const Class& layer) { return layer.origin > enforce::Origin::Game && !layer.script->errors.empty(); });
}

/// Without the game's scripts, the name of a missing base is all that tells what a class is.
bool hasBaseNamed(const Class& top, std::string_view part)
{
    return top.inherits([part](const Class& layer) { return layer.missingBase.find(part) != std::string_view::npos; });
}

bool isComponent(const Class& top)
{
    return top.isA("GenericComponent") || top.inherits([](const Class& layer) {
        return layer.missingBase.ends_with("Component") && layer.missingBase.find("Widget") == std::string_view::npos &&
               !layer.missingBase.ends_with("UIComponent");
    });
}

bool isSystem(const Class& top)
{
    return top.isA("WorldSystem") || (!isComponent(top) && hasBaseNamed(top, "System"));
}

bool isEntity(const Class& top)
{
    const bool lacksBase = top.inherits([](const Class& layer) { return !layer.missingBase.empty(); });
    return top.isA("IEntity") ||
           (lacksBase && !isComponent(top) && !isUserAction(top) &&
            (top.inherits(enforce::isReplicated) || hasBaseNamed(top, "Entity") || hasBaseNamed(top, "GameMode")));
}

/// The host that follows from what the class is built on, or from the name of the game's class that it mods.
Place::Host hostOf(const Class& top)
{
    const auto isBuiltOn = [&top](std::string_view part) {
        return hasBaseNamed(top, part) || top.inherits([part](const Class& layer) {
            return layer.origin <= enforce::Origin::Game && layer.name().find(part) != std::string_view::npos;
        });
    };
    if (isUserAction(top))
        return Place::Entity;
    if (enforce::sitsOnTheGameMode(top) || isBuiltOn("GameMode"))
        return Place::GameMode;
    // Each player has an editor of their own, which they own as they do their controller.
    if (isBuiltOn("PlayerController") || isBuiltOn("BaseEditorComponent"))
        return Place::Player;
    if (isBuiltOn("Character") || isBuiltOn("CompartmentAccess") || isBuiltOn("GadgetManager") ||
        isBuiltOn("InventoryStorageManager"))
        return Place::Character;
    return isSystem(top) ? Place::System : Place::Entity;
}

Place::Host hostOfEntity(const enforce::Program& program, const resources::Resource& resource,
                         const resources::Object& entity, std::span<const std::string> classes)
{
    const auto isNamed = [&](std::string_view part) { return entity.className.find(part) != std::string::npos; };
    const Class* declared = program.findClass(entity.className);
    if (const Place::Host host = declared ? hostOf(*declared) : Place::Entity; host != Place::Entity)
        return host;
    const auto isOfMode = [&](const std::string& name) { return enforce::sitsOnTheGameMode(*program.findClass(name)); };
    if (std::ranges::any_of(classes, isOfMode) || (!declared && isNamed("GameMode")))
        return Place::GameMode;
    if (!declared && isNamed("PlayerController") && &entity == resource.root())
        return Place::Player;
    return !declared && isNamed("ChimeraCharacter") ? Place::Character : Place::Entity;
}

/// The game gives a client its vehicle and what it carries. A building, or an entity with nothing inherited, stays the
/// server's unless a script gives it away.
bool mayGameGiveAway(const resources::Object& root)
{
    const auto isCarried = [](const resources::Object* component) {
        return component->className.find("InventoryItem") != std::string::npos ||
               component->className.find("Compartment") != std::string::npos;
    };
    if (root.className.find("Building") != std::string::npos)
        return false;
    return !root.missingBases.empty() || root.className.find("Vehicle") != std::string::npos ||
           std::ranges::any_of(resources::componentsOf(root), isCarried);
}

/// The game's items, vehicles, and what its editor or its damage handles, are all replicated.
bool hasGamesReplicatedParts(const resources::Object& entity)
{
    return std::ranges::any_of(resources::componentsOf(entity), [](const resources::Object* component) {
        return std::ranges::any_of(
            std::array{"Inventory", "Compartment", "Editable", "Damage", "Destruct", "Weapon"},
            [&](const char* part) { return component->className.find(part) != std::string::npos; });
    });
}

/// The user's classes that the class looks up on its own entity.
std::set<std::string> siblingsOf(const enforce::Program& program, const Class& top)
{
    std::set<std::string> names;
    const auto note = [&](const enforce::Expression& part) {
        const enforce::Expression* entity = part.calledName() == "FindComponent" ? part.receiver() : nullptr;
        const bool isOwner = entity && (entity->calledName() == "GetOwner" ||
                                        asciiLower(entity->text).find("owner") != std::string::npos);
        const Class* found =
            isOwner && !part.arguments().empty() ? program.findClass(part.arguments()[0]->text) : nullptr;
        if (found && found != &top && isOfUser(*found) && isReadable(*found) && isComponent(*found))
            names.emplace(found->name());
    };
    for (const Class* layer = &top; layer && layer->origin > enforce::Origin::Game; layer = layer->parent) {
        for (const enforce::Function* method : layer->declaration->methods) {
            if (method->body)
                forEachExpression(*method->body, note);
        }
    }
    return names;
}

/// "Shop_TillComponent" gives "till".
std::string entityNameFor(std::string_view className)
{
    constexpr std::size_t longest = 40;
    std::string name = asciiLower(className.substr(className.find('_') + 1, longest));
    std::erase_if(name, [](char character) { return !isPlain(character) && character != '_'; });
    if (const std::size_t end = name.rfind("component"); end != std::string::npos && end > 0)
        name.resize(end);
    return name.empty() ? "entity" : name;
}

} // namespace

bool isUserAction(const Class& layer)
{
    return layer.inherits([](const Class& each) {
        return each.name() == "ScriptedUserAction" ||
               (each.origin > enforce::Origin::Game && !each.missingBase.empty() &&
                std::ranges::count(each.declaration->methods, "PerformAction", &enforce::Function::name) > 0);
    });
}

Places::Places(const Scripts& scripts, const enforce::CallGraph& graph, enforce::Types& types)
    : m_program(scripts.program())
{
    if (scripts.resources)
        addFromResources(*scripts.resources, types);
    for (const Class& layer : m_program.classes()) {
        const Class* top = m_program.findClass(layer.name());
        if (layer.origin > enforce::Origin::Game && top && !top->declaration->isEnum &&
            top->declaration->typeParameters.empty() && isReadable(*top) && !isPlacedOrSubclassed(*top))
            addUnplaced(*top, graph);
    }
}

Place& Places::add(Place place)
{
    constexpr std::array namesOfSingles{"game.mode", "ada", "ada.character"};
    if (place.isSingle()) {
        place.name = namesOfSingles[place.host];
    } else {
        const auto isNoAction = [this](const std::string& name) { return !isUserAction(*m_program.findClass(name)); };
        const auto named = place.resource ? std::ranges::find_if(place.classes, isNoAction) : place.classes.begin();
        const bool isPrefab =
            place.resource && place.resource->file->kind == resources::ResourceKind::Prefab && !place.parent;
        const std::string_view path = isPrefab ? place.resource->relativePath() : "";
        const std::string_view file = path.substr(path.rfind('/') + 1);
        const std::string_view own = named == place.classes.end() ? place.classes.front() : *named;
        const std::string stem = entityNameFor(isPrefab ? file.substr(0, file.find('.')) : own);
        place.name = stem;
        for (int number = 2; !m_names.insert(place.name).second; ++number)
            place.name = fmt::format("{}{}", stem, number);
    }
    Place& added = m_places.emplace_back(std::move(place));
    const auto merit = [](const Place& each) {
        return std::tuple(each.guess.empty(), each.isReplicated != false, each.isSingle() || each.isReplicated == true,
                          each.classes.size(),
                          each.resource && each.resource->file->kind == resources::ResourceKind::Layer);
    };
    for (const std::string& name : added.classes) {
        const Place*& best = m_byClass[name];
        best = !best || merit(added) > merit(*best) ? &added : best;
    }
    return added;
}

void Places::addFromResources(const resources::ResourceSet& resources, enforce::Types& types)
{
    // Layers come first, since an entity that a world has is known to be used.
    for (const auto kind : {resources::ResourceKind::Layer, resources::ResourceKind::Prefab}) {
        for (const resources::Resource& resource : resources.resources()) {
            if (resource.file->kind != kind || resource.overriddenBy ||
                resource.addon->origin == resources::ResourceOrigin::Game)
                continue;
            for (const resources::SharedObject& root : resource.roots)
                addTree(resources, resource, {root.get(), root.get()}, nullptr, types);
        }
    }
}

void Places::addTree(const resources::ResourceSet& resources, const resources::Resource& resource,
                     resources::FoundEntity found, Place* parent, enforce::Types& types)
{
    const resources::Object& entity = *found.entity;
    std::vector<const resources::Object*> parts = resources::componentsOf(entity);
    parts.insert(parts.begin(), &entity);
    std::ranges::transform(resources::userActionsOf(entity), std::back_inserter(parts), &resources::UserAction::action);
    Place place{.resource = &resource};
    bool isWhole = true;
    for (const resources::Object* part : parts) {
        const Class* top = m_program.findClass(part->className);
        if (!top || !isOfUser(*top) || top->declaration->isEnum || place.has(part->className))
            continue;
        isWhole = isWhole && isReadable(*top);
        place.classes.push_back(part->className);
        if (part == &entity)
            place.entityClass = part->className;
    }

    // Entities with the same classes differ in their values only, and the first stands for all.
    std::vector<std::string> signature = place.classes;
    if (!place.classes.empty()) {
        place.isReplicated = scripted::isReplicated(types, resources, resource, found);
        signature.emplace_back(place.isReplicated == false ? "local" : "replicated");
    }
    if (!place.classes.empty() && isWhole && !m_seen.contains(signature)) {
        const auto picksIt = [&](const std::string& name) {
            return resources::findEntity(resource.roots, name).entity == &entity;
        };
        if (const auto having = std::ranges::find_if(place.classes, picksIt); having != place.classes.end()) {
            m_seen.insert(signature);
            place.having = *having;
            place.host = hostOfEntity(m_program, resource, entity, place.classes);
            place.parent = parent && !parent->isSingle() && !place.isSingle() ? parent : nullptr;
            place.mayBeOwned =
                place.host != Place::GameMode && place.host != Place::System && mayGameGiveAway(*found.root);
            place.mayLackReplication = place.host == Place::Entity && !place.isReplicated && &entity == found.root &&
                                       resource.file->kind == resources::ResourceKind::Prefab &&
                                       (!place.entityClass.empty() || entity.className == "GenericEntity") &&
                                       !hasGamesReplicatedParts(entity);
            Place& added = add(std::move(place));
            if (added.parent)
                parent->children.push_back(&added);
            parent = &added;
        }
    }
    for (const resources::SharedObject& child : entity.children)
        addTree(resources, resource, {child.get(), found.root}, parent, types);
}

bool Places::isPlacedOrSubclassed(const Class& top) const
{
    return m_byClass.contains(top.name()) || top.hasSubclass([this](const Class& subclass) {
        return subclass.origin > enforce::Origin::Game && of(subclass.name()) && of(subclass.name())->resource;
    });
}

void Places::addUnplaced(const Class& top, const enforce::CallGraph& graph)
{
    const bool isOwnEntity = isEntity(top) || isSystem(top);
    const auto isOfInterface = [&](const enforce::Function* method) {
        return graph.find(*method) && graph.find(*method)->isOfInterface;
    };
    if ((!isOwnEntity && !isComponent(top) && !isUserAction(top)) ||
        std::ranges::any_of(top.declaration->methods, isOfInterface))
        return;
    const std::string name(top.name());
    Place place{.host = hostOf(top), .classes = {name}, .entityClass = isOwnEntity ? name : ""};
    if (place.host == Place::Entity) {
        place.guess =
            fmt::format("that {} is on a replicated entity, since no prefab or layer of the mod has it", name);
        for (const std::string& sibling : siblingsOf(m_program, top)) {
            if (hostOf(*m_program.findClass(sibling)) == Place::Entity)
                place.classes.push_back(sibling);
        }
    }
    place.mayBeOwned = place.host != Place::GameMode && place.host != Place::System;
    // Its siblings keep their own places, but the class itself needs this one.
    const auto before = m_byClass;
    const Place& added = add(std::move(place));
    m_byClass = before;
    m_byClass[name] = &added;
}

const Place* Places::of(std::string_view className) const
{
    const auto found = m_byClass.find(className);
    return found == m_byClass.end() ? nullptr : found->second;
}

std::vector<std::string> Places::classesFor(const Class& top) const
{
    if (of(top.name()))
        return {std::string(top.name())};
    std::vector<std::string> subclasses;
    top.hasSubclass([&](const Class& subclass) {
        if (of(subclass.name()) && m_program.findClass(subclass.name()) == &subclass)
            subclasses.emplace_back(subclass.name());
        return false;
    });
    return subclasses;
}

std::vector<std::string> Places::classesRunning(enforce::Method method) const
{
    const Class* top = method.owner ? m_program.findClass(method.owner->name()) : nullptr;
    std::vector<std::string> classes = top && top->isA(*method.owner) ? classesFor(*top) : std::vector<std::string>();
    std::ranges::stable_partition(classes, [&](const std::string& name) {
        return m_program.findClass(name)->methods(method.function->name).front() == method;
    });
    return classes;
}

bool Places::isOnPlayers(std::string_view className) const
{
    const auto isIt = [&](const std::string& name) { return m_program.findClass(name)->isA(className); };
    return std::ranges::any_of(m_places, [&](const Place& place) {
        return (place.host == Place::Player || place.host == Place::Character) &&
               std::ranges::any_of(place.classes, isIt);
    });
}

const Place* Places::bestFor(Place::Host host, std::span<const std::string> classes) const
{
    const auto isOnHost = [&](const std::string& name) { return of(name) && of(name)->host == host; };
    const auto first = std::ranges::find_if(classes, isOnHost);
    const auto merit = [&](const Place& place) {
        // The first class may be the entity's own, which no other place can be given.
        const bool fitsFirst =
            first == classes.end() || place.has(*first) || (of(*first)->entityClass != *first && !of(*first)->resource);
        return std::tuple(fitsFirst, place.resource != nullptr,
                          std::ranges::count_if(classes, [&](const std::string& name) { return place.has(name); }),
                          place.classes.size(),
                          host != Place::GameMode && place.resource &&
                              place.resource->file->kind == resources::ResourceKind::Prefab);
    };
    const Place* best = nullptr;
    for (const Place& place : m_places) {
        const bool isWanted =
            place.resource || (!place.entityClass.empty() && std::ranges::count(classes, place.entityClass) > 0);
        if (place.host == host && isWanted && (!best || merit(place) > merit(*best)))
            best = &place;
    }
    return best;
}

} // namespace walkerscope::sim::survey
