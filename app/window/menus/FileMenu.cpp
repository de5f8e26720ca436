#include "app/window/dialogs/BundleDialog.h"
#include "app/window/dialogs/FileDialogs.h"
#include "app/window/menus/MenuItem.h"
#include "app/window/shell/RunTab.h"
#include "app/window/shell/VideoWriter.h"

#include <QProgressDialog>

namespace walkerscope::ui {

namespace {

/// Renders one frame at a time between the window's events, since only the GUI thread can draw.
void exportVideo(RunTab& tab, const Path& path)
{
    Session& session = tab.model().session;
    const auto video = std::make_shared<VideoWriter>(session, chosenTicks(session), path);
    auto* progress = new QProgressDialog("Rendering the video…", "Cancel", 0, 101, &tab);
    progress->setWindowTitle("Export video");
    auto* timer = new QTimer(progress);
    QObject::connect(progress, &QProgressDialog::canceled, progress, &QObject::deleteLater);
    QObject::connect(timer, &QTimer::timeout, progress, [&session, video, progress, timer, path] {
        try {
            if (video->advance()) {
                progress->setValue(static_cast<int>(100 * video->share()));
                return;
            }
            session.notices().inform("Saved " + qs(path.string()));
        } catch (const Error& error) {
            session.notices().complain(qformat("Not saved: {}", error.what()));
        }
        timer->stop();
        progress->deleteLater();
    });
    timer->start(0);
    progress->show();
}

} // namespace

MenuItems fileItems(RunTab& tab)
{
    RunModel& model = tab.model();
    Session& session = model.session;
    const auto hasFrames = [&session] { return session.machine() >= 0; };
    const auto saving = [&](const char* title, const char* suffix, const std::function<void(const Path&)>& use) {
        return [&tab, &session, title, suffix, use] {
            chooseFileToSave(&tab, session.notices(), title, suggestedName(session, suffix), use);
        };
    };
    const auto exporting = [&](const char* suffix, ExportOptions::Format format, ExportOptions::Rows rows) {
        return saving("Export", suffix,
                      [&model, format, rows](const Path& path) { model.outputs.exportRows(path, {format, rows}); });
    };
    using enum ExportOptions::Format;
    using Rows = ExportOptions::Rows;
    return {
        {"loadProfile", "Load a profile…", "",
         [&] {
             chooseFilesToOpen(
                 &tab, session.notices(), "Load a profile", "Profiles (*.toml)",
                 [&](const std::vector<std::string>& paths) { model.sources.profile().follow(paths.front()); });
         },
         [&] { return session.machine() >= 0 || session.source().link; }},
        {"dropProfile", "Stop using the profile", "", [&] { model.sources.profile().follow({}); },
         [&] { return !model.sources.profile().path().empty(); }},
        {},
        {"saveRecording", "Save recording as…", "Ctrl+S",
         saving("Save recording", ".wrec", [&](const Path& path) { model.outputs.saveRecording(path); }), hasFrames},
        {"saveScenario", "Save as scenario…", "",
         saving("Save as scenario", ".toml", [&](const Path& path) { model.outputs.saveScenario(path); }),
         [&] { return hasScenario(session); }},
        {"exportCsv", "Export the range/Values as CSV…", "", exporting(".csv", Csv, Rows::Entities), hasFrames},
        {"exportEventsCsv", "Export the range/Events as CSV…", "", exporting("-events.csv", Csv, Rows::Events),
         hasFrames},
        {"exportJsonLines", "Export the range/Values as JSON Lines…", "",
         exporting(".jsonl", JsonLines, Rows::Entities), hasFrames},
        {"exportVideo", "Export the range/Video…", "",
         [choose = saving("Export video", ".mp4", [&](const Path& path) { exportVideo(tab, path); })] {
             VideoWriter::findEncoder();
             choose();
         },
         hasFrames},
        {"bundle", "Export bug report…", "Ctrl+B",
         [&] {
             model.playback.stop();
             (new BundleDialog(model, tab.picture(tab), &tab))->open();
         },
         hasFrames},
    };
}

} // namespace walkerscope::ui
