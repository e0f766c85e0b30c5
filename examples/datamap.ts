// A tool that SignalWire runs itself: it calls the API and fills in the answer, with no webhook to this server.
import { AgentBase, DataMap, FunctionResult } from "swmlkit";

const weather = new DataMap("get_weather")
  .description("Get the weather in a city")
  .parameter("city", "string", "The city's name", true)
  .webhook("GET", "https://weather.example.com/now?q=${args.city}")
  .output(new FunctionResult("In ${args.city} it is ${response.summary}, at ${response.celsius} degrees."))
  .errorKeys(["error"])
  .fallbackOutput(new FunctionResult("The weather service is not answering."));

export const agent = new AgentBase({ name: "weather" })
  .setPromptText("You tell callers the weather.")
  .registerSwaigFunction(weather);

await agent.run();
