#include "app/window/dialogs/FileDialogs.h"

#include <QFileDialog>

namespace walkerscope::ui {

namespace {

void whenChosen(QFileDialog* dialog, Notices& notices, const std::function<void(const std::vector<std::string>&)>& use)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::filesSelected, &notices, [&notices, use](const QStringList& files) {
        std::vector<std::string> paths;
        for (const QString& file : files)
            paths.push_back(file.toStdString());
        try {
            use(paths);
        } catch (const Error& error) {
            notices.complain(qs(error.what()));
        }
    });
    dialog->open();
}

} // namespace

void chooseFilesToOpen(QWidget* parent, Notices& notices, const QString& title, const QString& filter,
                       const std::function<void(const std::vector<std::string>&)>& use)
{
    auto* dialog = new QFileDialog(parent, title, {}, filter + ";;All files (*)");
    dialog->setFileMode(QFileDialog::ExistingFiles);
    whenChosen(dialog, notices, use);
}

void chooseFolder(QWidget* parent, Notices& notices, const QString& title, const std::function<void(const Path&)>& use)
{
    auto* dialog = new QFileDialog(parent, title);
    dialog->setFileMode(QFileDialog::Directory);
    whenChosen(dialog, notices, [use](const std::vector<std::string>& paths) { use(paths.front()); });
}

void chooseFileToSave(QWidget* parent, Notices& notices, const QString& title, const QString& suggestion,
                      const std::function<void(const Path&)>& use)
{
    const QString extension = QFileInfo(suggestion).suffix();
    auto* dialog = new QFileDialog(parent, title, {}, "*." + extension + ";;All files (*)");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(extension);
    dialog->selectFile(suggestion);
    whenChosen(dialog, notices, [use](const std::vector<std::string>& paths) { use(paths.front()); });
}

} // namespace walkerscope::ui
