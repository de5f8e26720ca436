#include "app/window/dialogs/SavedReportDialog.h"

#include "app/reports/BundleMaker.h"
#include "inspector/model/UserFolders.h"
#include "inspector/views/controls/Style.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDesktopServices>
#include <QDialog>
#include <QGuiApplication>
#include <QPushButton>
#include <QUrl>

namespace walkerscope::ui {
namespace {

/// Throws Error if no program takes the file.
void openOnDesktop(const Path& path)
{
    if (!QDesktopServices::openUrl(QUrl::fromLocalFile(qs(absolute(path).string()))))
        throw Error(fmt::format("No program could open {}.", path.string()));
}

/// Returns a file that has the report's page. That of a zip is written to the cache, over the one before.
Path pageFileOf(const SavedReport& report)
{
    if (namesAPage(report.path))
        return report.path;
    const Path folder = ownFolder(QStandardPaths::GenericCacheLocation, "XDG_CACHE_HOME") / "reports";
    std::error_code ignored; // Writing the file reports it.
    create_directories(folder, ignored);
    Path file = folder / members::htmlReport;
    writeFileWhole(file, report.page);
    return file;
}

} // namespace

void showSavedReport(const SavedReport& report, QWidget* parent)
{
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("savedReportDialog");
    dialog->setWindowTitle("Bug report saved");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    // It appears when the work is done, and the user may be typing by then.
    dialog->setAttribute(Qt::WA_ShowWithoutActivating);
    QLabel* outcome = wrappedLabel("Its page plays in a browser, with nothing installed.");
    outcome->setObjectName("outcome");

    auto* buttons = new QHBoxLayout;
    const auto offer = [&](const QString& text, const char* name, const std::function<void()>& action) {
        buttons->addWidget(button(text, name, [outcome, action] {
            try {
                action();
            } catch (const Error& error) {
                outcome->setText(qs(error.what()));
            }
        }));
    };
    offer("Open report", "openReport", [report] { openOnDesktop(pageFileOf(report)); });
    offer("Show in folder", "showInFolder", [path = report.path] { openOnDesktop(absolute(path).parent_path()); });
    offer("Copy as Markdown", "copyMarkdown", [outcome, markdown = qs(report.markdown)] {
        QGuiApplication::clipboard()->setText(markdown);
        outcome->setText("Copied. Paste it into the issue, and attach the file.");
    });
    offer("Close", "closeSavedReport", [dialog] { dialog->close(); });

    auto* layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(16, 14, 16, 14);
    layout->addWidget(wrappedLabel("Saved " + qs(report.path.string()), ""));
    layout->addWidget(outcome);
    layout->addLayout(buttons);
    dialog->show();
}

} // namespace walkerscope::ui
