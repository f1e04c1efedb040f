"""Prints how many steps a second ViZDoom plays. agent.rs runs this, and plays the same inputs in Pilaster.

Usage: vizdoom_steps.py WAD MAP STEPS EPISODE_STEPS
"""

import sys
import time

import vizdoom


def open_game(wad: str, map_name: str) -> vizdoom.DoomGame:
    game: vizdoom.DoomGame = vizdoom.DoomGame()
    game.set_doom_game_path(wad)
    game.set_doom_map(map_name)
    game.set_doom_skill(3)
    game.set_screen_resolution(vizdoom.ScreenResolution.RES_320X240)
    game.set_screen_format(vizdoom.ScreenFormat.DOOM_256_COLORS8)
    game.set_window_visible(False)
    game.set_sound_enabled(False)
    # Pilaster's frame has only the world, so ViZDoom is spared everything else.
    game.set_render_hud(False)
    game.set_render_weapon(False)
    game.set_render_decals(False)
    game.set_render_particles(False)
    game.set_available_buttons([vizdoom.Button.MOVE_FORWARD, vizdoom.Button.TURN_LEFT, vizdoom.Button.ATTACK])
    game.set_available_game_variables([vizdoom.GameVariable.HEALTH])
    game.init()
    return game


def main() -> None:
    game: vizdoom.DoomGame = open_game(sys.argv[1], sys.argv[2])
    steps: int = int(sys.argv[3])
    episode_steps: int = int(sys.argv[4])
    stepping_seconds: float = 0.0
    for step in range(steps):
        if step % episode_steps == 0 or game.is_episode_finished():
            game.new_episode()
        began: float = time.perf_counter()
        game.make_action([True, step % 70 < 20, step % 35 == 0])
        game.get_state()
        stepping_seconds += time.perf_counter() - began
    game.close()
    print(steps / stepping_seconds)


main()
