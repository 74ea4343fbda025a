// The first thing that the editor shows without a file: templates, examples and recent files.
#pragma once

#include <QScrollArea>

namespace nerve::ui {

class ProjectFiles;

class WelcomePage : public QScrollArea {
    Q_OBJECT
public:
    explicit WelcomePage(ProjectFiles& files);

signals:
    void dismissed();

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeContents();

    ProjectFiles& m_files;
};

} // namespace nerve::ui
