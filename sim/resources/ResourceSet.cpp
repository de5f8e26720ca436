#include "sim/resources/ResourceSet.h"

#include "protocol/base/Text.h"
#include "sim/resources/DependencyOrder.h"
#include "sim/resources/Inheritance.h"
#include "sim/resources/Tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace walkerscope::resources {

namespace {

/// Windows ignores case in paths, and either slash serves there.
std::string pathKeyOf(std::string_view path)
{
    std::string key = asciiLower(path);
    std::ranges::replace(key, '\\', '/');
    return key;
}

} // namespace

ResourceSet::ResourceSet(std::vector<ResourceSource> sources)
    : m_sources(std::move(sources)), m_addons(addonsOf(m_sources))
{
    // Resources point to each other.
    m_resources.reserve(m_sources.size());
    for (const Addon& addon : m_addons)
        addResourcesOf(addon);
    resolveAll();
    std::ranges::stable_sort(m_problems, {}, [](const Problem& problem) {
        return std::tie(problem.location.file->path, problem.location.line);
    });
}

void ResourceSet::addResourcesOf(const Addon& addon)
{
    std::map<std::string, const ResourceFile*> metas;
    for (const ResourceFile* file : addon.files) {
        if (file->error)
            m_problems.push_back(*file->error);
        if (file->kind == ResourceKind::Meta)
            metas[pathKeyOf(file->path)] = file;
    }
    for (const ResourceFile* file : addon.files) {
        if (file->kind == ResourceKind::Meta || file->kind == ResourceKind::Project)
            continue;
        const auto meta = metas.find(pathKeyOf(file->path) + ".meta");
        index(m_resources.emplace_back(Resource{file, &addon}), meta == metas.end() ? nullptr : meta->second);
    }
}

void ResourceSet::index(Resource& resource, const ResourceFile* meta)
{
    m_byPath[pathKeyOf(resource.relativePath())] = &resource;
    if (!meta || meta->error)
        return;
    const Property* name = meta->roots.empty() ? nullptr : meta->roots.front()->find("Name");
    const Location location = name ? name->location : Location{meta, 1};
    const std::string guid = Reference::parse(name ? name->text().value_or("") : "").guid;
    if (guid.empty()) {
        m_problems.push_back({location, "the meta has no Name that begins with a GUID in braces"});
        return;
    }
    resource.guid = guid;
    Resource*& latest = m_byGuid[guid];
    if (latest && latest->addon == resource.addon) {
        m_problems.push_back({location, fmt::format("the GUID {} is also that of {}, which is used for it", guid,
                                                    inQuotes(latest->relativePath()))});
        return;
    }
    if (latest)
        latest->overriddenBy = &resource;
    resource.overrides = std::exchange(latest, &resource);
}

const Resource* ResourceSet::find(const Reference& reference) const
{
    if (const auto byGuid = m_byGuid.find(reference.guid); byGuid != m_byGuid.end())
        return byGuid->second;
    const auto byPath = m_byPath.find(pathKeyOf(reference.path));
    if (byPath == m_byPath.end() || (!reference.guid.empty() && !byPath->second->guid.empty()))
        return nullptr;
    const Resource* latest = byPath->second;
    while (latest->overriddenBy)
        latest = latest->overriddenBy;
    return latest;
}

/// An override may name its own GUID, and then means the file that it overrides.
const Resource* ResourceSet::baseFor(const Resource& user, const Reference& base) const
{
    return user.overrides && base.guid == user.guid ? user.overrides : find(base);
}

void ResourceSet::resolveAll()
{
    const auto indexOf = [this](const Resource* resource) {
        return static_cast<std::size_t>(resource - m_resources.data());
    };
    std::vector<std::vector<std::size_t>> needs;
    for (const Resource& resource : m_resources) {
        std::vector<std::size_t>& own = needs.emplace_back();
        if (resource.overrides)
            own.push_back(indexOf(resource.overrides));
        for (const auto& [reference, line] : resource.file->bases) {
            if (const Resource* base = baseFor(resource, reference))
                own.push_back(indexOf(base));
        }
    }
    std::vector<bool> isDone(m_resources.size());
    Inheritance inheritance;
    for (const std::size_t next : dependencyOrderOf(needs)) {
        Resource& resource = m_resources[next];
        for (const auto& [reference, line] : resource.file->bases) {
            // The Workbench gives an override its own GUID as its base, so that is no cycle.
            if (const Resource* base = baseFor(resource, reference);
                base && base != &resource && !isDone[indexOf(base)])
                m_problems.push_back({{resource.file, line},
                                      fmt::format("the base {} inherits from this file in turn, and is left out",
                                                  inQuotes(base->relativePath()))});
        }
        const auto rootOf = [](const Resource* base) { return base && base->root() ? base->roots.front() : nullptr; };
        // A world replaces the one that it overrides.
        const Resource* below = resource.file->kind == ResourceKind::World ? nullptr : resource.overrides;
        resource.hasProblem = resource.file->error.has_value();
        try {
            resource.roots = inheritance.resolve(resource.file->roots, rootOf(below), [&](const Reference& base) {
                return rootOf(baseFor(resource, base));
            });
        } catch (const LineError& error) {
            m_problems.push_back({{resource.file, error.line}, error.what()});
            resource.hasProblem = true;
        }
        isDone[next] = true;
    }
}

std::vector<std::string> ResourceSet::missingDependencies() const
{
    std::vector<Project> projects;
    for (const Addon& addon : m_addons)
        projects.insert(projects.end(), addon.projects.begin(), addon.projects.end());
    return missingDependenciesOf(projects);
}

std::vector<const Resource*> ResourceSet::layersOf(const Resource& world) const
{
    const std::string_view path = world.file->path;
    const std::string folder = pathKeyOf(path.substr(0, path.rfind('.'))) + "_layers/";
    std::vector<const Resource*> layers;
    for (const Resource& resource : m_resources) {
        if (resource.file->kind == ResourceKind::Layer && pathKeyOf(resource.file->path).starts_with(folder))
            layers.push_back(&resource);
    }
    return layers;
}

bool ResourceSet::isWhollyKnown(const Resource& resource) const
{
    const Object* root = resource.root();
    if (!root || !root->missingBases.empty())
        return false;
    const Resource* first = root->bases.empty() ? &resource : find(root->bases.back());
    for (; first && first->overrides; first = first->overrides) {
        if (first->overrides->hasProblem)
            return false;
    }
    const auto isOfGame = [](const Resource& any) { return any.addon->origin == ResourceOrigin::Game; };
    return first &&
           (first->guid.empty() || (std::ranges::any_of(m_resources, isOfGame) && missingDependencies().empty()));
}

} // namespace walkerscope::resources
