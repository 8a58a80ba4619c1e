"""The motion frames: Table 3 of Roberts et al. (2010), in FrameNet 1.7's names.

Vehicle and Roadways are left out because they name things, not events.
"""

MOTION_FRAMES = frozenset(
    """
    Arranging Arriving Attaching Avoiding Becoming_separated Board_vehicle Body_movement Bringing
    Cause_change_of_position_on_a_scale Cause_expansion Cause_fluidic_motion Cause_impact
    Cause_motion Cause_to_amalgamate Cause_to_fragment Cause_to_move_in_place Change_direction
    Change_position_on_a_scale Change_posture Cotheme Delivery Departing Disembarking Dispersal
    Dodging Elusive_goal Emanating Emitting Emptying Escaping Evading Excreting Expansion Filling
    Fleeing Fluidic_motion Friction Gathering_up Getting_underway Getting_up
    Getting_vehicle_underway Grinding Halt Hit_target Impact Intentional_traversing
    Light_movement Mass_motion Motion Motion_directional Motion_noise Motion_scenario
    Moving_in_place Operate_vehicle Path_shape Path_traveled Placing Quitting_a_place Redirecting
    Removing Reshaping Ride_vehicle Scouring Self_motion Sending Sent_items Separating
    Setting_out Shoot_projectiles Shooting_scenario Sidereal_appearance Sound_movement
    Source_path_goal Speed_description Travel Traversing Use_vehicle
    Vehicle_departure_initial_stage Vehicle_landing
    """.split()
)
