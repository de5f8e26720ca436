#include "app/runs/ScriptStore.h"

#include "app/runs/ResourceFolders.h"
#include "protocol/base/Text.h"
#include "recordings/export/Json.h"
#include "recordings/format/Checksum.h"
#include "sim/resources/Placements.h"
#include "sim/resources/ResourceSet.h"

#include <fmt/format.h>

namespace walkerscope {
namespace {

using enforce::Origin;

const std::string modRole = "mod";
const std::string stubRole = "stub";
const std::string gameRole = "game";
const std::string resourcesRole = "resources"; ///< One entry that stands for all the mod's prefabs and configs.
const std::string resourceRole = "resource";   ///< One of those files, in a bundle with sources.

std::string hashText(std::uint64_t hash)
{
    return fmt::format("{:016x}", hash);
}

/// The files of the mod that a run may read, by their paths within its folder.
std::vector<std::pair<std::string, const std::string*>> resourceTextsOf(const sim::Scripts& scripts)
{
    std::vector<std::pair<std::string, const std::string*>> texts;
    for (const auto& [file, origin, folder] :
         scripts.resources ? std::span(scripts.resources->sources()) : std::span<const resources::ResourceSource>()) {
        if (origin != resources::ResourceOrigin::Game && file->kind != resources::ResourceKind::World)
            texts.emplace_back(file->path.substr(file->path.find_first_not_of('/', folder.size())), &file->source);
    }
    return texts;
}

/// Empty if the mod has none.
std::string hashOfResources(const sim::Scripts& scripts)
{
    const auto texts = resourceTextsOf(scripts);
    std::uint64_t sum = 0;
    for (const auto& [path, text] : texts)
        sum += checksum(*text);
    return texts.empty() ? "" : hashText(sum);
}

std::vector<Path> pathsFrom(const Path& base, const std::vector<std::string>& written)
{
    std::vector<Path> paths;
    for (std::string text : written) {
        std::ranges::replace(text, '\\', '/');
        paths.push_back(base / text);
    }
    return paths;
}

std::shared_ptr<const sim::Scripts> scriptsOf(std::vector<enforce::Source> sources,
                                              std::vector<resources::ResourceSource> files,
                                              const ScriptFolders& folders)
{
    auto scripts = std::make_shared<sim::Scripts>(std::move(sources));
    if (!files.empty()) {
        scripts->resources = std::make_shared<resources::ResourceSet>(std::move(files));
        scripts->serverSystems = serverSystemsIn(*scripts->resources);
    }
    // A scenario lists what a mod builds on among its mods.
    for (const auto& [role, list] : {std::pair(&modRole, &folders.dependencies),
                                     {&modRole, &folders.mods},
                                     {&gameRole, &folders.game},
                                     {&stubRole, &folders.stubs}}) {
        for (const Path& folder : *list)
            scripts->folders.push_back({*role, absolute(folder).lexically_normal().generic_string()});
    }
    scripts->defines.assign(folders.defines.begin(), folders.defines.end());
    return scripts;
}

} // namespace

std::shared_ptr<const sim::Scripts> readMod(const ScriptFolders& folders)
{
    std::vector<enforce::Source> sources = readScripts(folders);
    return scriptsOf(std::move(sources), readResources(folders), folders);
}

std::shared_ptr<ScriptStore> ScriptStore::forFile(const Path& scenario, GivenScripts given)
{
    auto store = std::make_shared<ScriptStore>();
    store->m_base = scenario.parent_path();
    store->m_given = std::move(given);
    return store;
}

std::shared_ptr<ScriptStore> ScriptStore::forRecording(const Header& header, const Bundle* bundle,
                                                       const GivenScripts& given)
try {
    auto store = std::make_shared<ScriptStore>();
    store->m_given = given;
    store->m_stored = header.scripts.files;
    // Merely looking at another computer's share can give it the user's name and the hash of their password.
    for (const auto& [role, path] : bundle ? std::span<const ScriptNotes::Folder>() : header.scripts.folders) {
        const bool isShare = path.find_first_not_of("/\\") > 1;
        if (std::error_code ignored; role != stubRole && (role == gameRole ? given.game : given.mods).empty() &&
                                     !isShare && exists(Path(path), ignored))
            (role == gameRole ? store->m_given.game : store->m_given.mods).emplace_back(path);
    }
    if (const Bytes* text = bundle ? bundle->member(members::scripts) : nullptr) {
        const Json json = parseShallowJson(*text);
        store->m_stored.clear();
        for (const Json& file : json.at("files"))
            store->m_stored.push_back({file.at("role"), file.at("name"), file.at("xxh3"), file.value("text", "")});
        store->m_hasModTexts = json.at("withSources");
    }
    return store;
} catch (const Json::exception& error) {
    throw Error(fmt::format("{} is not a list of scripts: {}", members::scripts, error.what()));
}

std::shared_ptr<ScriptStore> ScriptStore::of(std::shared_ptr<const sim::Scripts> scripts)
{
    auto store = std::make_shared<ScriptStore>();
    store->m_scripts = std::move(scripts);
    store->m_isFixed = true;
    return store;
}

std::string ScriptStore::lack() const
{
    if (m_base || (m_isFixed && m_scripts))
        return {};
    if (m_given.mods.empty() && !m_hasModTexts)
        return "the mod's scripts are not available; name their folder with --mod";
    return m_given.game.empty() && std::ranges::count(m_stored, gameRole, &ScriptNotes::File::role) > 0
               ? "it ran with the game's scripts; name their folder with --game"
               : "";
}

ScriptFolders ScriptStore::foldersFor(const sim::ScriptPaths& paths) const
{
    ScriptFolders folders{m_given.mods, {}, m_given.game, {paths.defines.begin(), paths.defines.end()}};
    if (m_base) {
        folders.mods = folders.mods.empty() ? pathsFrom(*m_base, paths.mods) : folders.mods;
        folders.game = folders.game.empty() ? pathsFrom(*m_base, paths.game) : folders.game;
        folders.stubs = pathsFrom(*m_base, paths.stubs);
    }
    return folders;
}

std::shared_ptr<const sim::Scripts> ScriptStore::load(const sim::ScriptPaths& paths)
{
    const std::scoped_lock lock(m_mutex);
    if (const std::string missing = lack(); !missing.empty())
        throw Error(missing);
    if (m_scripts && (m_isFixed || paths == m_paths))
        return m_scripts;
    const ScriptFolders folders = foldersFor(paths);
    if (m_gameFolders.game != folders.game || m_gameFolders.defines != folders.defines) {
        m_game = readScripts({.game = folders.game, .defines = folders.defines});
        m_gameFolders = folders;
    }
    std::vector<enforce::Source> sources = m_game;
    std::ranges::copy(readScripts(folders, Origin::Dependency), std::back_inserter(sources));
    for (const ScriptNotes::File& file : m_stored) {
        // A stub that lies in the mod's folder is still a stub.
        if (file.role == stubRole)
            std::erase_if(sources, [&](const enforce::Source& source) {
                return source.origin == Origin::Mod && source.script->source == file.text;
            });
        if (file.role == stubRole || (file.role == modRole && folders.mods.empty()))
            sources.push_back({enforce::parseScript(file.name, file.text, folders.defines),
                               file.role == stubRole ? Origin::Stub : Origin::Mod});
    }
    std::vector<resources::ResourceSource> files = readResources(folders);
    for (const ScriptNotes::File& file : m_stored) {
        if (file.role == resourceRole && folders.mods.empty())
            files.push_back({resources::parseResource(file.name, file.text)});
    }
    m_paths = paths;
    return m_scripts = scriptsOf(std::move(sources), std::move(files), folders);
}

std::shared_ptr<const sim::Scripts> ScriptStore::loadWithoutGame()
{
    if (const std::scoped_lock lock(m_mutex); m_scripts)
        return m_scripts;
    ScriptStore own;
    own.m_given.mods = m_given.mods;
    own.m_hasModTexts = m_hasModTexts;
    std::ranges::copy_if(m_stored, std::back_inserter(own.m_stored),
                         [](const ScriptNotes::File& file) { return file.role != gameRole; });
    return own.load({});
}

void ScriptStore::forget()
{
    const std::scoped_lock lock(m_mutex);
    if (!m_isFixed)
        m_scripts.reset();
}

ScriptNotes notesOn(const sim::Scripts& scripts)
{
    ScriptNotes notes{.folders = scripts.folders};
    std::uint64_t ofGame = 0;
    for (const auto& [script, origin] : scripts.program().sources()) {
        if (origin == Origin::Game)
            ofGame += checksum(script->source);
        else if (origin != Origin::Engine)
            notes.files.push_back({origin == Origin::Stub ? stubRole : modRole, scripts.nameOf(*script),
                                   hashText(checksum(script->source)), origin == Origin::Stub ? script->source : ""});
    }
    if (const std::string hash = hashOfResources(scripts); !hash.empty())
        notes.files.push_back({resourcesRole, {}, hash});
    if (scripts.hasGame())
        notes.files.push_back({gameRole, {}, hashText(ofGame)});
    return notes;
}

bool areTheSame(const std::vector<ScriptNotes::File>& a, const std::vector<ScriptNotes::File>& b)
{
    // A run that has not read the mod's resources says nothing about them.
    const auto hasResources = [](const std::vector<ScriptNotes::File>& files) {
        return std::ranges::count(files, resourcesRole, &ScriptNotes::File::role) > 0;
    };
    const bool comparesResources = hasResources(a) && hasResources(b);
    const auto hashesOf = [comparesResources](const std::vector<ScriptNotes::File>& files) {
        std::multiset<std::string> hashes;
        for (const ScriptNotes::File& file : files) {
            if (comparesResources || file.role != resourcesRole)
                hashes.insert(file.hash);
        }
        return hashes;
    };
    return hashesOf(a) == hashesOf(b);
}

std::string scriptsMember(const ScriptNotes& notes, const sim::Scripts* sources)
{
    Json files = Json::array();
    for (const auto& [role, name, hash, text] : notes.files) {
        files.push_back({{"role", role}, {"name", name}, {"xxh3", hash}});
        const enforce::Script* script = sources && role == modRole ? sources->find(name) : nullptr;
        if (sources && role == modRole && (!script || hashText(checksum(script->source)) != hash))
            throw Error(fmt::format(
                "{} has changed since the run; run the scenario again, or name the mod as it was with --mod", name));
        if (script || role == stubRole)
            files.back()["text"] = script ? script->source : text;
        if (!sources || role != resourcesRole)
            continue;
        if (hashOfResources(*sources) != hash)
            throw Error("a prefab or a config has changed since the run; run the scenario again, or name the mod as it "
                        "was with --mod");
        for (const auto& [path, content] : resourceTextsOf(*sources))
            files.push_back(
                {{"role", resourceRole}, {"name", path}, {"xxh3", hashText(checksum(*content))}, {"text", *content}});
    }
    return jsonText({{"withSources", sources != nullptr}, {"files", files}});
}

} // namespace walkerscope
