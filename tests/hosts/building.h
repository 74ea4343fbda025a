/* A level in metres, with z up: two floors of waypoints, pillars, one staircase, and a fence across the ground floor.
 */
#ifndef BUILDING_H
#define BUILDING_H

#include <nerve.h>

enum { columns = 9, rows = 5, waypoints = 2 * columns * rows, noWaypoint = -1 };

void planRoutes(void);

NerveVector placeOf(int waypoint);
/* `noWaypoint` if none is within 3 m. */
int waypointNear(NerveVector point);
double apart(NerveVector a, NerveVector b);

double walkLength(int from, int to);
int nextOnTheWay(int from, int to);
bool crossesFence(int from, int to);

bool canSee(NerveVector from, NerveVector to);
bool isBesidePillar(int waypoint);

#endif
