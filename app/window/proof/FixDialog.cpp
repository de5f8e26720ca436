#include "app/window/proof/FixDialog.h"

#include "app/window/dialogs/FileDialogs.h"
#include "app/window/dialogs/SettingsForm.h"
#include "inspector/views/controls/Style.h"
#include "protocol/model/RunTraits.h"

#include <QLineEdit>
#include <QTabWidget>
#include <fmt/ranges.h>

namespace walkerscope::ui {

QString verifiedSubjectOf(const Session& session)
{
    if (session.source().bundle)
        return "this bug report's findings";
    const auto& finding = session.focusedFinding();
    return finding && finding->severity != analysis::Severity::Note ? qs(finding->check) : "this run's findings";
}

FixDialog::FixDialog(RunModel& model, QWidget* parent)
    : FormDialog("fixDialog", "Try a fix", "Try it", parent), m_model(model), m_pages(new QTabWidget)
{
    Session& session = model.session;
    const bool hasScripts = traitsOf(session.header()).hasSource;
    m_pages->setObjectName("fixPages");
    m_pages->setDocumentMode(true);
    if (hasScripts && hasScenario(session)) {
        m_mod = addPathPage("A changed mod", "fixMod", "The folder of the mod with your fix.", [this](QLineEdit* edit) {
            chooseFolder(this, m_model.session.notices(), "The fixed mod",
                         [edit](const Path& folder) { edit->setText(qs(folder.string())); });
        });
        const auto& folders = session.header().scripts.folders;
        if (const auto own = std::ranges::find(folders, "mod", &ScriptNotes::Folder::role); own != folders.end())
            m_mod->setText(qs(own->path));
    }
    if (hasScenario(session) && !model.sources.lacksScripts()) {
        m_settings = new SettingsForm(*loadScenario(scenarioSourceOf(session, model.sources), {}));
        m_settings->setContentsMargins(0, 10, 0, 0);
        m_pages->addTab(m_settings, "Other settings");
    }
    m_recording = addPathPage("A new recording", "fixRecording",
                              "Record the fixed game doing the same thing, and choose that recording or bug report.",
                              [this](QLineEdit* edit) {
                                  chooseFilesToOpen(this, m_model.session.notices(), "The new recording",
                                                    "Recordings and bug reports (*.wrec *.zip)",
                                                    [edit](const auto& paths) { edit->setText(qs(paths.front())); });
                              });
    form().addRow(wrappedLabel(qformat("Proves whether a change removes {}. A simulated run is also tried in {} "
                                       "variations.",
                                       verifiedSubjectOf(session).toStdString(), VerifyOptions().runs)));
    form().addRow(m_pages);
    setMinimumWidth(560);
    session.onChange(Session::NewRecording, this, [this] { reject(); });
}

QLineEdit* FixDialog::addPathPage(const QString& title, const char* name, const QString& hint,
                                  const std::function<void(QLineEdit*)>& choose)
{
    auto* edit = new QLineEdit;
    edit->setObjectName(name);
    edit->setAccessibleName(title);
    auto* row = new QHBoxLayout;
    row->addWidget(edit);
    row->addWidget(button("Choose…", "choosePath", [edit, choose] { choose(edit); }));
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 10, 0, 0);
    column->addWidget(wrappedLabel(hint, ""));
    column->addLayout(row);
    column->addStretch();
    m_pages->addTab(page, title);
    return edit;
}

void FixDialog::submit()
{
    const auto pathIn = [](const QLineEdit* edit) {
        const Path path = edit->text().trimmed().toStdString();
        if (std::error_code ignored; !exists(path, ignored))
            throw Error(path.empty() ? "Choose the fix first." : path.string() + " does not exist.");
        return path;
    };
    VerifyOptions options{.fixed = true};
    std::string fix;
    if (m_pages->currentWidget() == m_settings) {
        options.overrides = m_settings->overrides();
        if (options.overrides.empty())
            throw Error("Change a setting first, such as the rules.");
        loadScenario(scenarioSourceOf(m_model.session, m_model.sources), options.overrides);
        fix = fmt::format("{}", fmt::join(options.overrides, ", "));
    } else if (m_pages->currentWidget() == m_recording->parentWidget()) {
        options.against = pathIn(m_recording);
        fix = options.against.filename().string();
    } else {
        options.scripts.mods = {pathIn(m_mod)};
        fix = options.scripts.mods.front().string();
    }
    m_model.proofs.start(options,
                         qformat("Tried against {}: {}", verifiedSubjectOf(m_model.session).toStdString(), fix));
    emit m_model.session.commandWanted("showVerify");
}

} // namespace walkerscope::ui
