export default function Page({ item }) {
  return <h1>{item.label}</h1>;
}
