find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)

nerve_library(nerve_widgets USES Qt6::Widgets nerve_assist nerve_preview nerve_refactor
              PRIVATE Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
set_target_properties(nerve_widgets PROPERTIES AUTOMOC ON)
target_compile_definitions(nerve_widgets PRIVATE QCUSTOMPLOT_USE_LIBRARY NERVE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(nerve_widgets PRIVATE <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDockWidget>
                          <QGraphicsItem> <QGraphicsView> <QHeaderView> <QLabel> <QMainWindow> <QMenu> <QMouseEvent>
                          <QPainter> <QTimer> <QToolButton> <QTreeWidget> <QUndoStack> <functional> <map> <set>)
if(NOT MSVC)
    # Widgets spend their time inside Qt, so more optimisation would only slow the build.
    target_compile_options(nerve_widgets PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()

# Built in, so that the editor finds its icons, examples and templates wherever it runs.
set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB bundled CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/examples/*.nerve.json
     ${resources}/templates/*.nerve.json)
qt_add_resources(nerve_widgets bundled PREFIX / BASE ${resources} FILES ${bundled})
qt_add_resources(nerve_widgets style PREFIX / FILES theme/style.qss)
