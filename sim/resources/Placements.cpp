#include "sim/resources/Placements.h"

#include "sim/resources/Entities.h"

namespace walkerscope::resources {

namespace {

Placement::Role roleOfItemsIn(std::string_view property)
{
    if (property == "components")
        return Placement::Component;
    if (property == "additionalActions")
        return Placement::UserAction;
    return property == "Systems" ? Placement::System : Placement::Value;
}

Placement::Role roleOfRootIn(ResourceKind kind)
{
    if (kind == ResourceKind::Prefab || kind == ResourceKind::Layer)
        return Placement::Entity;
    return kind == ResourceKind::ComponentPrefab ? Placement::Component : Placement::Value;
}

/// `at` is that of the object's holder, with the object's own role.
void addPlacements(Placement at, const Object& object, const std::function<bool(std::string_view)>& isWanted,
                   std::vector<Placement>& found)
{
    at.object = &object;
    if (at.role == Placement::Entity)
        at.entity = &object;
    if (at.role == Placement::Component)
        at.isEnabled = at.isEnabled && isEnabled(object);
    if (isWanted(object.className))
        found.push_back(at);
    for (const Property& property : object.properties) {
        at.role = roleOfItemsIn(property.name);
        for (const SharedObject& item : property.objects)
            addPlacements(at, *item, isWanted, found);
    }
    at.role = Placement::Entity;
    for (const SharedObject& child : object.children)
        addPlacements(at, *child, isWanted, found);
}

} // namespace

std::vector<Placement> placementsOf(const ResourceSet& resources, const std::function<bool(std::string_view)>& isWanted)
{
    std::vector<Placement> found;
    for (const Resource& resource : resources.resources()) {
        if (resource.overriddenBy || resource.addon->origin == ResourceOrigin::Game)
            continue;
        for (const SharedObject& root : resource.roots)
            addPlacements({roleOfRootIn(resource.file->kind), &resource}, *root, isWanted, found);
    }
    return found;
}

std::set<std::string, std::less<>> serverSystemsIn(const ResourceSet& resources)
{
    std::set<std::string, std::less<>> onServer;
    std::set<std::string_view> elsewhere;
    for (const Resource& resource : resources.resources()) {
        if (resource.overriddenBy || !resource.root())
            continue;
        for (const SharedObject& system : resource.root()->objectsOf("Systems")) {
            if (system->textOf("SystemLocation") == "Server")
                onServer.insert(system->className);
            else
                elsewhere.insert(system->className);
        }
    }
    std::erase_if(onServer, [&elsewhere](const std::string& name) { return elsewhere.contains(name); });
    return onServer;
}

} // namespace walkerscope::resources
