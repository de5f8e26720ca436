#pragma once

#include "app/runs/ScriptFolders.h"
#include "recordings/bundle/Bundle.h"
#include "sim/scripted/scenario/Scripts.h"

#include <mutex>

namespace walkerscope {

/// What --mod and --game name. Each takes the place of what a scenario, recording or bundle has.
struct GivenScripts {
    std::vector<Path> mods{};
    std::vector<Path> game{};
};

/// Where a scenario's scripts come from. They are parsed once, however many runs ask, on whatever threads.
///
/// Only a scenario file's own paths are followed. One that came in a recording, a bundle or a message names nothing.
class ScriptStore {
public:
    static std::shared_ptr<ScriptStore> forFile(const Path& scenario, GivenScripts given = {});
    /// A plain recording's scripts are looked for where they lay. A bundle has only what is in it. Throws Error.
    static std::shared_ptr<ScriptStore> forRecording(const Header& header, const Bundle* bundle,
                                                     const GivenScripts& given = {});
    /// Always these.
    static std::shared_ptr<ScriptStore> of(std::shared_ptr<const sim::Scripts> scripts);

    /// What has to be given before they can be loaded; empty if nothing.
    std::string lack() const;
    /// Throws Error.
    std::shared_ptr<const sim::Scripts> load(const sim::ScriptPaths& paths);
    /// For their texts alone. Throws Error.
    std::shared_ptr<const sim::Scripts> loadWithoutGame();
    /// The next load reads all but the game's anew.
    void forget();

private:
    ScriptFolders foldersFor(const sim::ScriptPaths& paths) const;

    std::optional<Path> m_base; ///< What a scenario file's paths count from.
    GivenScripts m_given;
    std::vector<ScriptNotes::File> m_stored;
    bool m_hasModTexts = false;
    bool m_isFixed = false;

    std::mutex m_mutex; ///< Guards all that follows.
    sim::ScriptPaths m_paths;
    std::shared_ptr<const sim::Scripts> m_scripts;
    ScriptFolders m_gameFolders;
    std::vector<enforce::Source> m_game;
};

/// The names and hashes of the scripts, the stubs' texts, and the folders.
ScriptNotes notesOn(const sim::Scripts& scripts);
/// Whether they have the same content, whatever their names.
bool areTheSame(const std::vector<ScriptNotes::File>& a, const std::vector<ScriptNotes::File>& b);

/// A bundle's scripts.json. With `sources`, it has the text of the mod's files too; it throws Error if those are not
/// the ones that ran.
std::string scriptsMember(const ScriptNotes& notes, const sim::Scripts* sources = nullptr);

} // namespace walkerscope
