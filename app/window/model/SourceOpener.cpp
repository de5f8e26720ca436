#include "app/window/model/SourceOpener.h"

#include "app/runs/Caveats.h"
#include "inspector/model/DiskCache.h"
#include "inspector/model/NotesFile.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/model/RunTraits.h"
#include "recordings/store/Queries.h"

#include <fmt/ranges.h>

namespace walkerscope::ui {

Path simulateToCache(const sim::Scenario& scenario, const Path& cache, Tick lastTick, const Progress& progress)
{
    trimCache(cache, cacheCapacity);
    Path path = cachePathFor({.title = scenario.name}, cache);
    const sim::ScenarioPtr kept =
        loadScenarioToKeep(sourceOf(scenario, scenario.name + ".toml"), {}, progress.part(0, 0.3), lastTick);
    simulateInto(*kept, createFile(path), progress.part(0.3, 1), lastTick);
    return path;
}

SourceOpener::SourceOpener(Session& session, BackgroundChecks& checks, Preferences& preferences, Path cache)
    : m_session(session), m_checks(checks), m_preferences(preferences), m_cache(std::move(cache))
{
    connect(&m_worker, &Worker::failed, &m_session.notices(), &Notices::complain);
    session.onChange(Session::NewRecording, this, [this] { m_keptNotes = m_seenNotes = m_session.view().notes(); });
    session.onChange(Session::Marks, this, [this] { keepNotes(); });
    connect(&m_fileWatch, &FileWatch::changed, this, &SourceOpener::offerToReload);
}

void SourceOpener::open(Input input)
{
    m_worker.cancel();
    if (const auto* profile = std::get_if<ProfileInput>(&input))
        return useProfile(profile->path);
    if (std::exchange(m_isProfileWaiting, false) && profileOf(input).empty() &&
        (std::holds_alternative<FileInput>(input) || std::holds_alternative<LogInput>(input)))
        input = withProfile(std::move(input), m_profile.path().string());
    if (auto* mod = std::get_if<ModInput>(&input))
        return showMod(std::move(*mod));
    if (const auto* scenario = std::get_if<ScenarioInput>(&input); scenario && scenario->scenario->scripts)
        return runScripts(*scenario);
    m_origin.clear();
    m_givenMods.clear();
    m_scripts.reset();
    if (const auto* file = std::get_if<FileInput>(&input);
        !file || std::ranges::count(m_missions, file->path, &Mission::file) == 0)
        m_profile.follow(profileOf(input));
    const auto* scenario = std::get_if<ScenarioInput>(&input);
    if (scenario) {
        simulate(*scenario);
    } else if (auto* file = std::get_if<FileInput>(&input)) {
        const QString name = nameOf(file->path);
        m_origin = file->path;
        if (!m_origin.empty())
            m_preferences.addRecent(m_origin);
        show(std::move(*file), name);
    } else if (auto* live = std::get_if<LiveInput>(&input)) {
        detach();
        attach(std::move(live->feed), qs(live->name));
    } else {
        m_givenMods = std::get<LogInput>(input).mods;
        import(std::get<LogInput>(input).options);
        return;
    }
    emit opened(scenario);
}

void SourceOpener::useProfile(const Path& path)
{
    m_profile.follow(path);
    m_isProfileWaiting = m_session.machine() < 0 && !m_session.source().link;
    m_session.notices().post(
        {.text = m_isProfileWaiting
                     ? qformat("The profile {} is ready. Open or drop the logs or the recording that it is for.",
                               path.filename().string())
                     : qformat("The profile {} is applied.", path.filename().string())});
}

void SourceOpener::offerToReload(const Path& file, bool isDeleted)
{
    if (isDeleted) {
        m_session.notices().post(
            {.text = qformat("{} has been deleted or moved. The window still shows its contents; File › Save "
                             "recording as keeps them.",
                             file.filename().string()),
             .isTrouble = true});
        return;
    }
    const auto reload = [this, file] {
        openLater([file, view = m_session.view(), profile = m_profile.path().string()] {
            FileInput input = readFileInput(file);
            ViewState fresh = std::exchange(input.view, view);
            input.view.setNotes(fresh.notes());
            return withProfile(std::move(input), profile);
        });
    };
    m_session.notices().post(
        {.text = qformat("{} has changed on disk. The window still shows the old contents.", file.filename().string()),
         .isTrouble = true,
         .offer = "Reload",
         .accept = reload});
}

void SourceOpener::openLater(const std::function<Input()>& read)
{
    m_worker.start("Opening", [this, read](const Progress&) {
        return [this, input = std::make_shared<Input>(read())] { open(std::move(*input)); };
    });
}

void SourceOpener::openPath(const Path& path)
{
    openLater([path] { return readInput(path.string()); });
}

void SourceOpener::replaceRun(FileInput input, const QString& name)
{
    input.view = m_session.view();
    show(std::move(input), name);
    m_keptNotes = m_seenNotes = {};
    keepNotes();
}

void SourceOpener::show(FileInput input, const QString& name)
{
    detach();
    if (input.path.parent_path() != m_cache)
        m_fileWatch.watch(input.path, input.stamp);
    m_session.open(std::move(input.document.recording),
                   {.name = name, .file = input.path, .bundle = std::move(input.document.bundle)},
                   std::move(input.view));
    if (input.verdict) {
        m_checks.adopt(std::move(*input.verdict));
        // The Why panel then shows at once what the bundle is about.
        const auto& findings = m_session.verdict().findings;
        if (const auto finding = std::ranges::find(findings, m_session.playhead(), &analysis::Finding::tick);
            finding != findings.end())
            m_session.explain(*finding);
    }
    reportProblems(input.notices);
}

void SourceOpener::simulate(const ScenarioInput& input)
{
    auto simulation = std::make_unique<EmbeddedSimulation>(*input.scenario);
    detach();
    m_simulation = std::move(simulation);
    const Path& file = m_origin = input.source.file;
    if (!file.empty())
        m_preferences.addRecent(file);
    const bool builtIn = file.empty() && input.source.name == input.scenario->name;
    attach(m_simulation->feed(),
           qs(builtIn ? "built-in " + input.source.name : Path(input.source.name).filename().string()));
    reportProblems(input.scenario->warnings);
}

/// Simulates at full speed, since the mod's author is waiting for the findings.
void SourceOpener::runScripts(const ScenarioInput& input)
{
    m_worker.start("Running", [this, input](const Progress& progress) {
        auto run =
            std::make_shared<FileInput>(readFileInput(simulateToCache(*input.scenario, m_cache, maxTick, progress)));
        run->notices = input.scenario->warnings;
        return [this, input, run] {
            m_profile.follow({});
            m_scripts = input.source.scripts;
            m_origin = input.source.file;
            m_givenMods.clear();
            if (!input.source.file.empty())
                m_preferences.addRecent(input.source.file);
            show(std::move(*run), qs(Path(input.source.name).filename().string()));
            emit opened(&input);
        };
    });
}

void SourceOpener::showMod(ModInput mod)
{
    std::error_code ignored;
    const Path game = m_preferences.gameScripts();
    const std::vector<Path> games(is_directory(game, ignored) ? 1 : 0, game);
    if (mod.folders.game != games)
        return openLater(
            [folders = ScriptFolders{.mods = mod.folders.mods, .game = games}] { return readModInput(folders); });
    if (lacksScripts())
        return giveMods(mod.folders.mods);
    detach();
    m_profile.follow({});
    m_scripts.reset();
    const Path folder = (absolute(mod.folders.mods.front(), ignored) / "").lexically_normal().parent_path();
    m_origin = folder;
    m_preferences.addRecent(folder);
    m_session.open(nullptr, {.name = qs(folder.filename().string()), .isMod = true});
    emit opened(nullptr);
    emit modOpened(mod);
}

void SourceOpener::giveMods(std::vector<Path> mods)
{
    const auto& bundle = m_session.source().bundle;
    m_givenMods = std::move(mods);
    if (traitsOf(m_session.header()).hasSource)
        m_scripts = ScriptStore::forRecording(m_session.header(), bundle ? &*bundle : nullptr, givenScripts());
    emit scriptsGiven();
}

const std::shared_ptr<ScriptStore>& SourceOpener::scripts()
{
    const auto& bundle = m_session.source().bundle;
    if (!m_scripts)
        m_scripts = ScriptStore::forRecording(m_session.header(), bundle ? &*bundle : nullptr);
    return m_scripts;
}

GivenScripts SourceOpener::givenScripts() const
{
    GivenScripts given{m_givenMods};
    const bool needsGame = producerOf(m_session.header()) == Producer::Logs ||
                           std::ranges::count(m_session.header().scripts.files, "game", &ScriptNotes::File::role) > 0;
    if (std::error_code ignored; needsGame && is_directory(m_preferences.gameScripts(), ignored))
        given.game = {m_preferences.gameScripts()};
    return given;
}

bool SourceOpener::lacksScripts()
{
    if (producerOf(m_session.header()) == Producer::Logs)
        return m_givenMods.empty() && eventCountField(m_session.recording(), commonEvents.engineError, noEntity);
    return traitsOf(m_session.header()).hasSource && !scripts()->lack().empty();
}

void SourceOpener::attach(std::unique_ptr<Feed> feed, const QString& name)
{
    m_liveSource = std::make_unique<LiveSource>(m_session, std::move(feed), name, m_cache);
    listenToLiveSource();
}

void SourceOpener::listenToLiveSource()
{
    connect(m_liveSource.get(), &LiveSource::aboutToRestart, this, &SourceOpener::aboutToRestart);
    connect(m_liveSource.get(), &LiveSource::runBegan, this, [this](const Path& earlier) {
        m_scripts.reset();
        if (!earlier.empty())
            m_session.notices().inform("A new run has begun. The one before is kept under File › Recent.");
    });
    if (m_simulation)
        connect(m_simulation.get(), &EmbeddedSimulation::failed, this,
                [this](const std::string& reason) { reportProblems({"The simulation has stopped: " + reason}); });
}

void SourceOpener::handOverLiveSource(SourceOpener& other)
{
    m_liveSource->disconnect(this);
    if (m_simulation)
        m_simulation->disconnect(this);
    other.m_liveSource = std::move(m_liveSource);
    other.m_simulation = std::move(m_simulation);
    other.m_givenMods = m_givenMods;
    other.m_liveSource->moveTo(other.m_session);
    other.m_profile.follow(m_profile.path());
    other.listenToLiveSource();
}

void SourceOpener::import(const LogOptions& options)
{
    m_worker.start("Importing", [this, options](const Progress& progress) {
        trimCache(m_cache, cacheCapacity);
        const Path path = cachePathFor({.title = "logs"}, m_cache);
        std::vector<Path> files;
        const auto sinks = [&](std::size_t mission, const std::string&) {
            // An earlier import in the same second may have taken the name.
            const Path own = path.parent_path() / fmt::format("{}_{}.wrec", path.stem().string(), mission + 1);
            return createFileWhole(files.emplace_back(freePath(own)));
        };
        const ImportResult imported = importLogs(options, sinks, progress);
        std::vector<Mission> missions;
        missions.reserve(imported.missions.size());
        for (const TickRange ticks : imported.missions)
            missions.push_back({files[missions.size()], ticks});
        auto input = std::make_shared<FileInput>(readFileInput(missions.back().file));
        input->notices.insert(input->notices.begin(), imported.notices.begin(), imported.notices.end());
        return [this, options, missions, input, remarks = imported.remarks] {
            m_missions = missions;
            showImported(std::move(*input), options, remarks);
        };
    });
}

void SourceOpener::showImported(FileInput newest, const LogOptions& options, const std::vector<std::string>& remarks)
{
    // Events has a log.aligned for each clock, so the banner need not list a whole server's.
    constexpr std::size_t mostRemarks = 3;
    const bool isTrouble = !newest.notices.empty();
    std::vector<std::string> lines = std::exchange(newest.notices, {});
    std::copy_n(remarks.begin(), std::min(remarks.size(), mostRemarks), std::back_inserter(lines));
    if (remarks.size() > mostRemarks)
        lines.push_back(fmt::format("and {} more", remarks.size() - mostRemarks));
    const QString notices = qformat("{}", fmt::join(lines, "\n"));
    const QString name = nameOf(newest.path);
    show(std::move(newest), name);
    emit opened(nullptr);
    if (m_missions.size() > 1) {
        m_session.notices().post(
            {.text = notices.isEmpty() ? "File › Missions has them all." : "File › Missions has them all.\n" + notices,
             .isTrouble = isTrouble,
             .title = qformat("The logs hold {} missions. This is the newest.", m_missions.size()),
             .offer = "Open the one before",
             .accept = [this, file = m_missions.end()[-2].file] { openPath(file); }});
    } else if (!isTrouble) {
        m_session.notices().post(
            {.text = ("The logs are imported as they are now.\n" + notices).trimmed(),
             .offer = "Follow them as they grow",
             .accept = [this, options] { openLater([options] { return connectInput({}, options); }); }});
    } else {
        m_session.notices().complain(notices);
    }
}

QString SourceOpener::nameOf(const Path& file) const
{
    const auto mission = std::ranges::find(m_missions, file, &Mission::file);
    if (mission == m_missions.end())
        return qs(file.filename().string());
    return m_missions.size() == 1
               ? "imported logs"
               : qformat("imported logs, mission {} of {}", mission - m_missions.begin() + 1, m_missions.size());
}

void SourceOpener::detach()
{
    m_fileWatch.watch({}, {});
    m_liveSource.reset();
    m_simulation.reset();
}

void SourceOpener::reportProblems(const std::vector<std::string>& notices)
{
    if (!notices.empty())
        m_session.notices().complain(qformat("{}", fmt::join(notices, "\n")));
}

void SourceOpener::keepNotes()
try {
    if (m_session.source().file.empty() || m_seenNotes == m_session.view().notes())
        return;
    m_seenNotes = m_session.view().notes();
    m_keptNotes = changeNotes(m_session.source().file, m_keptNotes, m_seenNotes);
    if (std::exchange(m_seenNotes, m_keptNotes) != m_keptNotes)
        m_session.edit(Session::Marks, [this](ViewState& view) { view.setNotes(m_keptNotes); });
} catch (const Error& error) {
    reportProblems(
        {fmt::format("The bookmarks are not saved: {}. Save the recording elsewhere to keep them.", error.what())});
}

} // namespace walkerscope::ui
