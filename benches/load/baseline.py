"""The least that a bot can do: discord.py, answering /ping with one word. It talks to loopback alone."""

import os

import discord
import yarl

loopback: yarl.URL = yarl.URL(os.environ["DISCORD_API_URL"])
if loopback.host != "127.0.0.1":
    raise SystemExit("DISCORD_API_URL must be on 127.0.0.1")
# discord.py has no setting for these.
discord.http.Route.BASE = f"{loopback}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = loopback.with_scheme("ws")

client: discord.Client = discord.Client(
    intents=discord.Intents.default(), allowed_mentions=discord.AllowedMentions.none()
)
commands: discord.app_commands.CommandTree[discord.Client] = discord.app_commands.CommandTree(client)


@commands.command(description="Answers at once")
async def ping(interaction: discord.Interaction) -> None:
    await interaction.response.send_message("pong")


@client.event
async def on_ready() -> None:
    await commands.sync()


client.run(os.environ["DISCORD_TOKEN"])
