"""One vocabulary for the roles of all motion frames: Table 4 of Roberts et al. (2010)."""

_ROLES_BY_SLOT = {
    "agent": """Agent Cause Deliverer Sender Deformer Grinder Grinding_cause Excreter Emitter
        Source_emitter""",
    "mover": """Theme Themes Self_mover Traveler Traveller Driver Mass_theme Fluid Protagonist
        Escapee Evader Dodger Impactor Impactors Projectile Body_part Individuals Item Items
        Emission Excreta Beam Sound Astronomical_entity Sent_item Trajector Entity Searcher
        Whole Whole_patient Parts Part_1 Patient""",
    "source": """Source Undesirable_location Bed Initial_state Initial_value Initial_size Value_1
        Location_of_sound_source Sound_source""",
    "path": "Path Road Route",
    "goal": """Goal Intended_goal Goal_area Recipient Recipients Impactee Target Final_value
        Final_state Result_size Value_2""",
    "direction": "Direction Angle",
    "distance": "Distance Difference Size_change Length",
    "vehicle": "Vehicle Carrier Mode_of_transportation Transport_means Means_of_motion",
    "time": "Time",
    "area": "Area Ground",
    "cotheme": "Cotheme Co-participant Pursuer",
    "degree": "Degree",
    "depictive": "Depictive",
    "duration": "Duration Elapsed_time",
    "manner": "Manner",
    "means": "Means Travel_means",
    "place": "Place Location",
    "purpose": "Purpose",
    "reason": "Explanation Internal_cause External_cause",
    "speed": "Speed Rate",
}
SLOTS = tuple(_ROLES_BY_SLOT)
_SLOTS = {role: slot for slot, roles in _ROLES_BY_SLOT.items() for role in roles.split()}
_BY_FRAME = {
    ("Avoiding", "Agent"): "mover",
    ("Cause_change_of_position_on_a_scale", "Attribute"): "mover",
    ("Change_position_on_a_scale", "Attribute"): "mover",
    ("Elusive_goal", "Desired_goal"): "mover",
    ("Path_shape", "Road"): "mover",
    ("Vehicle_departure_initial_stage", "Vehicle"): "mover",
    ("Vehicle_landing", "Vehicle"): "mover",
}

# Cotheme holds both following and leading. Leading is caused motion: the one led is the mover.
_LEADING = frozenset("conduct.v escort.v guide.v lead.v shepherd.v show.v usher.v walk.v".split())
_WHEN_LEADING = {"Theme": "agent", "Cotheme": "mover"}


def slot(frame: str, lexical_unit: str, role: str) -> str | None:
    """The slot that a role of a motion frame fills, if any."""
    if frame == "Cotheme" and lexical_unit in _LEADING and role in _WHEN_LEADING:
        return _WHEN_LEADING[role]
    return _BY_FRAME.get((frame, role)) or _SLOTS.get(role)
