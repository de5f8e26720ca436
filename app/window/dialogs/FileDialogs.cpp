#include "app/window/dialogs/FileDialogs.h"

#include <QFileDialog>

namespace walkerscope::ui {

namespace {

void whenChosen(QFileDialog* dialog, Session& session, const std::function<void(const std::vector<std::string>&)>& use)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::filesSelected, &session, [&session, use](const QStringList& files) {
        std::vector<std::string> paths;
        for (const QString& file : files)
            paths.push_back(file.toStdString());
        try {
            use(paths);
        } catch (const Error& error) {
            session.notices().complain(qs(error.what()));
        }
    });
    dialog->open();
}

} // namespace

void chooseFilesToOpen(QWidget* parent, Session& session, const QString& title, const QString& filter,
                       const std::function<void(const std::vector<std::string>&)>& use)
{
    auto* dialog = new QFileDialog(parent, title, {}, filter + ";;All files (*)");
    dialog->setFileMode(QFileDialog::ExistingFiles);
    whenChosen(dialog, session, use);
}

void chooseFolder(QWidget* parent, Session& session, const QString& title, const std::function<void(const Path&)>& use)
{
    auto* dialog = new QFileDialog(parent, title);
    dialog->setFileMode(QFileDialog::Directory);
    whenChosen(dialog, session, [use](const std::vector<std::string>& paths) { use(paths.front()); });
}

void chooseFileToSave(QWidget* parent, Session& session, const QString& title, const QString& suggestion,
                      const std::function<void(const Path&)>& use)
{
    const QString extension = QFileInfo(suggestion).suffix();
    auto* dialog = new QFileDialog(parent, title, {}, "*." + extension + ";;All files (*)");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(extension);
    dialog->selectFile(suggestion);
    whenChosen(dialog, session, [use](const std::vector<std::string>& paths) { use(paths.front()); });
}

} // namespace walkerscope::ui
